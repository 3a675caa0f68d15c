#include "judge/commands/grade/intake.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/grade/person_index.h"
#include "judge/commands/grade/program_choice.h"
#include "judge/core/prepare/outputs.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/sources.h"

namespace judge {
namespace {

// Sorts one contestant's files into submissions and the skipped.
class Sorter {
 public:
  Sorter(size_t hand_in, std::vector<SubmittedFile> files, const ProblemNames& problems,
         const LanguageTable& languages, Intake& intake)
      : hand_in_(hand_in),
        files_(std::move(files)),
        code_(files_, languages),
        outputs_(languages.find_named(kOutputs)),
        problems_(problems),
        intake_(intake),
        used_(files_.size()),
        reasons_(files_.size()) {
    for (const SubmittedFile& file : files_) claims_.push_back(FileClaim::of(file.name, problems));
  }

  void sort() {
    std::vector<size_t> unanswered;
    for (size_t problem = 0; problem < problems_.size(); ++problem) {
      if (!submit(problem)) unanswered.push_back(problem);
    }
    for (size_t index = 0; index < files_.size(); ++index) {
      if (used_[index]) continue;
      for (const size_t problem : unanswered) {
        if (!may_be_for(index, problem, unanswered.size() == problems_.size())) continue;
        SolutionLikelihood& doubt = intake_.unclear[{hand_in_, problem}];
        doubt = std::max(doubt, weigh(index, problem));
      }
      SubmittedFile file = files_[index];
      if (file.skip_reason.empty()) file.skip_reason = reason_for(index);
      intake_.skipped.push_back({hand_in_, std::move(file)});
    }
  }

 private:
  bool submit_outputs(size_t problem) {
    const OutputNames names(problems_.problem(problem));
    ClassSubmission submission{{outputs_}, hand_in_, problem};
    for (size_t file = 0; file < files_.size(); ++file) {
      if (!is_claimed(file, problem) || files_[file].is_junk || !files_[file].skip_reason.empty()) continue;
      used_[file] = names.test_of(files_[file].name) != nullptr;
      if (used_[file]) submission.files.push_back(files_[file]);
      reasons_[file] = "it is not named like an output; the task asks for " + names.expected();
    }
    if (submission.files.empty()) return false;
    intake_.submissions.push_back(std::move(submission));
    return true;
  }

  bool submit(size_t problem) {
    if (problems_.problem(problem).is_output_only()) return submit_outputs(problem);
    const ProgramChoice choice = choose_program({files_, claims_, code_}, problems_, problem);
    const std::string reason =
        choice.parts.empty() ? choice.ambiguity : choice.parts.front().name.native() + " is graded instead";
    for (size_t file = 0; file < files_.size(); ++file) {
      if (is_claimed(file, problem) && code_.language(file) != nullptr) reasons_[file] = reason;
    }
    for (const size_t file : choice.ambiguous_files) reasons_[file] = reason;
    if (choice.parts.empty()) return false;
    ClassSubmission& submission = intake_.submissions.emplace_back(
        ClassSubmission{{code_.language(choice.parts.front().file)}, hand_in_, problem});
    submission.has_foreign_name = has_foreign_name(choice.parts.front().file, problem);
    for (const ProgramPart& part : choice.parts) {
      SubmittedFile& file = submission.files.emplace_back(files_[part.file]);
      file.name = part.name;
      file.is_optional = part.is_optional;
      used_[part.file] = true;
    }
    return true;
  }

  [[nodiscard]] bool is_claimed(size_t file, size_t problem) const {
    return claims_[file].strength != FileClaim::Strength::none && claims_[file].problem == problem;
  }

  [[nodiscard]] bool may_be_for(size_t index, size_t problem, bool nothing_graded) const {
    const SubmittedFile& file = files_[index];
    if (file.is_junk) return false;
    if (claims_[index].strength != FileClaim::Strength::none)
      return is_claimed(index, problem) || problems_.find(file.name.stem().native()) == problem;
    return nothing_graded || code_.language(index) != nullptr || !file.skip_reason.empty() ||
           may_contain_code(file);
  }

  [[nodiscard]] bool has_foreign_name(size_t file, size_t problem) const {
    const fs::path name = without_copy_suffix(files_[file].name);
    // Such a name says which version a file is, and not which problem it is for.
    const bool names_version = has_item({"final", "fixed", "new", "latest", "corrected", "resubmission"},
                                        lower_case(name.stem().native()));
    return claims_[file].strength == FileClaim::Strength::only_problem && !is_usual_entry_file(name) &&
           !names_version && !problems_.is_variant(name.stem().native(), problem) &&
           compact_name(name.stem().native()) != compact_name(intake_.hand_ins[hand_in_].student);
  }

  // Such as a report, a picture or a text entry.
  [[nodiscard]] bool is_document(size_t index) const {
    static const Strings kExtensions{".pdf",  ".doc", ".docx", ".odt",  ".rtf",  ".pages", ".md",  ".tex",
                                     ".html", ".ppt", ".pptx", ".xls",  ".xlsx", ".csv",   ".png", ".jpg",
                                     ".jpeg", ".gif", ".svg",  ".heic", ".mp4",  ".mov",   ".log"};
    const SubmittedFile& file = files_[index];
    const std::string extension = lower_case(file.name.extension().native());
    if (!extension.empty() && extension != ".txt") return has_item(kExtensions, extension);
    return file.skip_reason.empty() && !may_contain_code(file) &&
           claims_[index].strength != FileClaim::Strength::by_name;
  }

  // For a file that may_be_for() the problem.
  [[nodiscard]] SolutionLikelihood weigh(size_t index, size_t problem) const {
    const SubmittedFile& file = files_[index];
    const FileClaim::Strength strength = claims_[index].strength;
    if (is_document(index))
      return strength > FileClaim::Strength::only_problem || !file.skip_reason.empty()
                 ? SolutionLikelihood::possible
                 : SolutionLikelihood::document;
    const bool is_code =
        code_.language(index) != nullptr || lower_case(file.name.extension().native()) == ".ipynb";
    if (is_code && has_foreign_name(index, problem)) return SolutionLikelihood::possible;
    if (strength != FileClaim::Strength::none || problems_.is_variant(file.name.stem().native(), problem))
      return SolutionLikelihood::likely;
    // An archive may hold anything, unless it is named for another problem.
    for (size_t other = 0; other < problems_.size(); ++other) {
      if (problems_.is_variant(file.name.stem().native(), other)) return SolutionLikelihood::possible;
    }
    return may_contain_code(file) ? SolutionLikelihood::likely : SolutionLikelihood::possible;
  }

  [[nodiscard]] std::string reason_for(size_t file) const {
    if (!reasons_[file].empty()) return reasons_[file];
    if (code_.language(file) != nullptr) return "its name does not say which problem it is for";
    return is_header(files_[file].name) ? "it is a header that no graded source includes"
                                        : "it is not a source file in a language that the judge knows";
  }

  size_t hand_in_;
  std::vector<SubmittedFile> files_;
  ContestantFiles code_;
  const Language* outputs_;
  const ProblemNames& problems_;
  Intake& intake_;
  std::vector<FileClaim> claims_;
  std::vector<bool> used_;
  Strings reasons_;
};

// Its files were chosen when it was first graded.
void take_as_graded(size_t index, const ProblemNames& problems, const LanguageTable& languages,
                    Intake& intake) {
  const HandIn& hand_in = intake.hand_ins[index];
  const std::optional<size_t> problem = problems.find(hand_in.problem);
  if (!problem) return;
  ClassSubmission submission{{languages.find_named(hand_in.language), hand_in.files}, index, *problem};
  if (submission.language == nullptr || submission.files.empty() || hand_in.sources_key.empty()) {
    submission.files = {{.name = hand_in.problem, .shown = hand_in.name + "/" + hand_in.problem}};
    return intake.refuse(submission, "it was not graded, and the store has no copy; give its download again");
  }
  intake.submissions.push_back(std::move(submission));
}

// Signs that the download is not laid out as it was read.
Strings layout_notices(const Intake& intake, const ProblemNames& problems, const LanguageTable& languages) {
  std::set<size_t> with_unused_sources;
  for (const Skipped& skipped : intake.skipped) {
    if (skipped.hand_in && languages.find_for_file(skipped.file.name) != nullptr)
      with_unused_sources.insert(*skipped.hand_in);
  }
  for (const size_t hand_in : with_unused_sources) {
    const std::string& name = intake.hand_ins[hand_in].name;
    if (problems.find(name))
      return {fmt::format(
          "{} is taken for a contestant: the layout is STUDENT/PROBLEM.ext, not PROBLEM/STUDENT.ext",
          quote(name))};
    if (intake.hand_ins.size() == 1 && intake.hand_ins.front().lms == Lms::none)
      return {
          fmt::format("{} is taken for the only contestant; if it holds the class, give it to --submissions",
                      quote(name))};
  }
  return {};
}

}  // namespace

bool ClassSubmission::is_named_unlike(const ClassSubmission& earlier) const {
  const auto stem_of = [](const ClassSubmission& each) {
    return lower_case(without_copy_suffix(each.files.front().name).stem().native());
  };
  return has_foreign_name && stem_of(*this) != stem_of(earlier);
}

bool is_same_work(const ClassSubmission& a, const ClassSubmission& b) {
  return std::ranges::equal(a.files, b.files, {}, &SubmittedFile::hash, &SubmittedFile::hash);
}

std::pair<size_t, size_t> Intake::submissions_of(size_t hand_in) const {
  const auto start_of = [&](size_t wanted) {
    return static_cast<size_t>(std::ranges::lower_bound(submissions, wanted, {}, &ClassSubmission::hand_in) -
                               submissions.begin());
  };
  return {start_of(hand_in), start_of(hand_in + 1)};
}

std::optional<SolutionLikelihood> Intake::likelihood_of_skipped_solution(size_t hand_in,
                                                                         size_t problem) const {
  const auto found = unclear.find({hand_in, problem});
  return found != unclear.end() ? std::optional(found->second) : std::nullopt;
}

void Intake::refuse(const ClassSubmission& submission, const std::string& reason) {
  unclear[{submission.hand_in, submission.problem}] = SolutionLikelihood::likely;
  for (SubmittedFile file : submission.files) {
    file.skip_reason = reason;
    skipped.push_back({submission.hand_in, std::move(file)});
  }
}

Intake build_intake(Download download, const ProblemNames& problems, const LanguageTable& languages) {
  Intake intake{.hand_ins = std::move(download.hand_ins), .unpacked = std::move(download.unpacked)};
  for (size_t index = 0; index < intake.hand_ins.size(); ++index) {
    const HandIn& hand_in = intake.hand_ins[index];
    hand_in.problem.empty() ? Sorter(index, hand_in.files, problems, languages, intake).sort()
                            : take_as_graded(index, problems, languages, intake);
  }
  for (SubmittedFile& stray : download.unowned_files)
    intake.skipped.push_back({std::nullopt, std::move(stray)});
  intake.notices = layout_notices(intake, problems, languages);
  std::ranges::move(download.notices, std::back_inserter(intake.notices));
  return intake;
}

}  // namespace judge
