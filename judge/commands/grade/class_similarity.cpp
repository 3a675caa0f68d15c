#include "judge/commands/grade/class_similarity.h"

#include <fmt/core.h>

#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

void ignore_starter(SimilarityIndex& index, const fs::path& path, const LanguageTable& languages,
                    int depth = 0) {
  constexpr int kMaxStarterDepth = 5;
  for (const std::string& name : depth < kMaxStarterDepth ? visible_names(path) : Strings())
    ignore_starter(index, path / name, languages, depth + 1);
  if (is_folder(path)) return;
  const Language* language = is_header(path) ? &languages.named("cpp")
                             : depth == 0    ? &languages.for_file(path)
                                             : languages.find_for_file(path);
  if (language != nullptr) index.ignore(decode_text(read_file(path, kMaxSourceSize)), *language);
}

}  // namespace

ComparedText compared_text(const ClassSubmission& submission) {
  constexpr size_t kMaxLength = kib(64).bytes;
  FileSet files = submission.texts();
  ComparedText compared;
  for (const SubmittedFile& file : submission.files) {
    if (compared.text.size() >= kMaxLength) break;
    compared.starts[compared.text.size()] = file.name;
    compared.text += with_final_newline(truncated(files[file.name], kMaxLength - compared.text.size()));
  }
  return compared;
}

std::string common_copies_text(const ProblemSimilarity& found, size_t max_named) {
  if (found.common_copies.empty()) return "";
  return fmt::format("{} of {} have nearly the same program: {}", found.common_copies.size(), found.compared,
                     abbreviated_list(found.common_copies, max_named));
}

std::deque<ProblemSimilarity> compare_submissions(const Gradebook& gradebook,
                                                  const LanguageTable& languages) {
  constexpr size_t kUsualPairs = 100;
  std::deque<ProblemSimilarity> all(gradebook.assignments().size());
  for (size_t problem = 0; ProblemSimilarity & found : all) {
    for (const fs::path& path : gradebook.policy.problems[problem].starter)
      ignore_starter(found.index, path, languages);
    // A group's counts once, also where Gradescope's gives each member a hand-in with the same file.
    std::set<std::pair<std::string, uint64_t>> seen;
    std::vector<size_t> submissions;
    for (const GradebookRow& row : gradebook.rows()) {
      const std::optional<size_t> index = row.cells[problem].submission;
      if (!index) continue;
      const ClassSubmission& submission = gradebook.intake().submissions[*index];
      const HandIn& hand_in = gradebook.intake().hand_ins[submission.hand_in];
      if (!seen.emplace(submission.files.front().shown,
                        hand_in.lms == Lms::gradescope ? hand_in.serial : *index)
               .second)
        continue;
      throw_if_interrupted();
      submissions.push_back(*index);
      found.index.add(compared_text(submission).text, *submission.language,
                      gradebook.results.grade(*index).verdict == Verdict::accepted);
    }
    found.compared = submissions.size();
    found.pairs = found.index.rank(std::max(kUsualPairs, submissions.size() / 5));
    for (const size_t program : found.index.common_copies()) {
      const size_t hand_in = gradebook.intake().submissions[submissions[program]].hand_in;
      found.common_copies.push_back(gradebook.owner_of(hand_in).contestant.name);
    }
    for (SimilarPair& pair : found.pairs)
      pair = {submissions[pair.first], submissions[pair.second], pair.score, pair.counts_common_code};
    ++problem;
  }
  return all;
}

}  // namespace judge
