#include "judge/commands/grade/class_similarity.h"

#include <fmt/core.h>

#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// Makes the index ignore the starter code in a file, or in all source files below a folder. A file that the
// policy names directly must be in a known language, whereas unknown files inside a folder are skipped.
void ignore_starter(SimilarityIndex& index, const fs::path& path, const LanguageTable& languages,
                    int depth = 0) {
  constexpr int kMaxStarterDepth = 5;
  if (depth < kMaxStarterDepth) {
    for (const std::string& name : visible_names(path))
      ignore_starter(index, path / name, languages, depth + 1);
  }
  if (is_folder(path)) return;
  const Language* language = nullptr;
  if (is_header(path)) {
    language = &languages.named("cpp");
  } else {
    language = depth == 0 ? &languages.for_file(path) : languages.find_for_file(path);
  }
  if (language != nullptr) index.ignore(decode_text(read_file(path, kMaxSourceSize)), *language);
}

}  // namespace

ComparedText compared_text(const ClassSubmission& submission) {
  constexpr size_t kMaxLength = kib(64).bytes;
  FileSet files = submission.texts();
  ComparedText compared;
  for (const SubmittedFile& file : submission.files) {
    if (compared.text.size() >= kMaxLength) break;
    compared.file_starts[compared.text.size()] = file.name;
    compared.text += with_final_newline(truncated(files[file.name], kMaxLength - compared.text.size()));
  }
  return compared;
}

std::string common_copies_text(const ProblemSimilarity& similarity, size_t max_named) {
  if (similarity.common_copies.empty()) return "";
  return fmt::format("{} of {} have nearly the same program: {}", similarity.common_copies.size(),
                     similarity.compared, abbreviated_list(similarity.common_copies, max_named));
}

std::deque<ProblemSimilarity> compare_submissions(const Gradebook& gradebook,
                                                  const LanguageTable& languages) {
  // A problem lists up to 100 pairs, or one pair for every five submissions if that is more.
  constexpr size_t kDefaultMaxPairs = 100;
  constexpr size_t kSubmissionsPerPair = 5;
  std::deque<ProblemSimilarity> by_problem(gradebook.assignments().size());
  for (size_t problem = 0; ProblemSimilarity & similarity : by_problem) {
    for (const fs::path& path : gradebook.policy.problems[problem].starter)
      ignore_starter(similarity.index, path, languages);
    // A group's work is compared only once. Gradescope gives each member a separate hand-in with the same
    // files, but those hand-ins share a serial number.
    std::set<std::pair<std::string, uint64_t>> seen;
    std::vector<size_t> submissions;
    for (const GradebookRow& row : gradebook.rows()) {
      const std::optional<size_t> index = row.cells[problem].submission;
      if (!index) continue;
      const ClassSubmission& submission = gradebook.intake().submissions[*index];
      const HandIn& hand_in = gradebook.intake().hand_ins[submission.hand_in];
      const uint64_t work_id = hand_in.lms == Lms::gradescope ? hand_in.serial : *index;
      const bool is_new = seen.emplace(submission.files.front().display_path, work_id).second;
      if (!is_new) continue;
      throw_if_interrupted();
      submissions.push_back(*index);
      similarity.index.add(compared_text(submission).text, *submission.language,
                           gradebook.results.grade(*index).verdict == Verdict::accepted);
    }
    similarity.compared = submissions.size();
    similarity.pairs =
        similarity.index.rank(std::max(kDefaultMaxPairs, submissions.size() / kSubmissionsPerPair));
    for (const size_t program : similarity.index.common_copies()) {
      const size_t hand_in = gradebook.intake().submissions[submissions[program]].hand_in;
      similarity.common_copies.push_back(gradebook.owner_of(hand_in).contestant.name);
    }
    // The index numbers the programs in the order they were added. Translate those numbers to submissions.
    for (SimilarPair& pair : similarity.pairs)
      pair = {submissions[pair.first], submissions[pair.second], pair.score, pair.counts_common_code};
    ++problem;
  }
  return by_problem;
}

}  // namespace judge
