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

// Sorts the files of one hand-in into submissions and skipped files, and adds both to an intake.
class HandInSorter {
 public:
  HandInSorter(size_t hand_in, std::vector<SubmittedFile> files, const ProblemNames& problems,
               const LanguageTable& languages, Intake& intake)
      : hand_in_(hand_in),
        files_(std::move(files)),
        code_(files_, languages),
        outputs_language_(languages.find_named(kOutputs)),
        problems_(problems),
        intake_(intake),
        used_(files_.size()),
        skip_reasons_(files_.size()) {
    for (const SubmittedFile& file : files_) claims_.push_back(FileClaim::of(file.name, problems));
  }

  // Adds a submission for each problem that has a clear solution, and lists every file that is left over as
  // skipped.
  void sort() {
    std::vector<size_t> unanswered;
    for (size_t problem = 0; problem < problems_.size(); ++problem) {
      if (!add_submission(problem)) unanswered.push_back(problem);
    }
    for (size_t index = 0; index < files_.size(); ++index) {
      if (used_[index]) continue;
      for (const size_t problem : unanswered) {
        if (!may_be_for(index, problem, unanswered.size() == problems_.size())) continue;
        SolutionLikelihood& likelihood = intake_.unclear[{hand_in_, problem}];
        likelihood = std::max(likelihood, likelihood_of(index, problem));
      }
      SubmittedFile file = files_[index];
      if (file.skip_reason.empty()) file.skip_reason = skip_reason_of(index);
      intake_.skipped.push_back({hand_in_, std::move(file)});
    }
  }

 private:
  // Adds a submission to an output-only problem, made of the files that are named like its outputs. Returns
  // whether there were any such files.
  bool add_outputs_submission(size_t problem) {
    const OutputNames names(problems_.problem(problem));
    ClassSubmission submission{{outputs_language_}, hand_in_, problem};
    for (size_t file = 0; file < files_.size(); ++file) {
      if (!is_claimed(file, problem) || files_[file].is_junk || !files_[file].skip_reason.empty()) continue;
      used_[file] = names.test_of(files_[file].name) != nullptr;
      if (used_[file]) submission.files.push_back(files_[file]);
      skip_reasons_[file] = "it is not named like an output; the task asks for " + names.expected();
    }
    if (submission.files.empty()) return false;
    intake_.submissions.push_back(std::move(submission));
    return true;
  }

  // Adds the hand-in's submission to a problem, and notes why the other candidates are not graded. Returns
  // whether there is a submission.
  bool add_submission(size_t problem) {
    if (problems_.problem(problem).is_output_only()) return add_outputs_submission(problem);
    const ProgramChoice choice = choose_program({files_, claims_, code_}, problems_, problem);
    const std::string reason =
        choice.parts.empty() ? choice.ambiguity : choice.parts.front().name.native() + " is graded instead";
    for (size_t file = 0; file < files_.size(); ++file) {
      if (is_claimed(file, problem) && code_.language(file) != nullptr) skip_reasons_[file] = reason;
    }
    for (const size_t file : choice.ambiguous_files) skip_reasons_[file] = reason;
    if (choice.parts.empty()) return false;
    ClassSubmission& submission = intake_.submissions.emplace_back(
        ClassSubmission{{code_.language(choice.parts.front().file)}, hand_in_, problem});
    submission.has_unrelated_name = has_unrelated_name(choice.parts.front().file, problem);
    for (const ProgramPart& part : choice.parts) {
      SubmittedFile& file = submission.files.emplace_back(files_[part.file]);
      file.name = part.name;
      file.is_optional = part.is_optional;
      used_[part.file] = true;
    }
    return true;
  }

  // Returns whether a file's name or folder assigns it to the problem.
  [[nodiscard]] bool is_claimed(size_t file, size_t problem) const {
    return claims_[file].strength != FileClaim::Strength::none && claims_[file].problem == problem;
  }

  // Returns whether a skipped file could be meant for the problem. `nothing_graded` says that the hand-in has
  // no submission at all, and then even a file that does not look like code could be.
  [[nodiscard]] bool may_be_for(size_t index, size_t problem, bool nothing_graded) const {
    const SubmittedFile& file = files_[index];
    if (file.is_junk) return false;
    if (claims_[index].strength != FileClaim::Strength::none)
      return is_claimed(index, problem) || problems_.find(file.name.stem().native()) == problem;
    return nothing_graded || code_.language(index) != nullptr || !file.skip_reason.empty() ||
           may_contain_code(file);
  }

  // Returns whether nothing in a file's name or folder connects it with the problem. A generic name such as
  // main.c, and the student's own name, do not count as unrelated.
  [[nodiscard]] bool has_unrelated_name(size_t file, size_t problem) const {
    const fs::path name = without_copy_suffix(files_[file].name);
    // A name such as final.c says which version a file is, and so does not suggest another problem.
    const bool names_version = has_item({"final", "fixed", "new", "latest", "corrected", "resubmission"},
                                        lower_case(name.stem().native()));
    return claims_[file].strength == FileClaim::Strength::only_problem && !is_usual_entry_file(name) &&
           !names_version && !problems_.is_variant(name.stem().native(), problem) &&
           compact_name(name.stem().native()) != compact_name(intake_.hand_ins[hand_in_].student);
  }

  // Returns whether a file is a report, a picture, a text entry or the like, rather than a possible program.
  [[nodiscard]] bool is_document(size_t index) const {
    static const Strings kExtensions{".pdf",  ".doc", ".docx", ".odt",  ".rtf",  ".pages", ".md",  ".tex",
                                     ".html", ".ppt", ".pptx", ".xls",  ".xlsx", ".csv",   ".png", ".jpg",
                                     ".jpeg", ".gif", ".svg",  ".heic", ".mp4",  ".mov",   ".log"};
    const SubmittedFile& file = files_[index];
    const std::string extension = lower_case(file.name.extension().native());
    if (!extension.empty() && extension != ".txt") return has_item(kExtensions, extension);
    // A .txt file or a file without an extension is a document unless it is unreadable, is named like
    // sum.c.txt, or is named after a problem.
    return file.skip_reason.empty() && !may_contain_code(file) &&
           claims_[index].strength != FileClaim::Strength::by_name;
  }

  // Estimates how likely it is that a skipped file is the solution to a problem. may_be_for() must be true
  // for the file and the problem.
  [[nodiscard]] SolutionLikelihood likelihood_of(size_t index, size_t problem) const {
    const SubmittedFile& file = files_[index];
    const FileClaim::Strength strength = claims_[index].strength;
    if (is_document(index))
      return strength > FileClaim::Strength::only_problem || !file.skip_reason.empty()
                 ? SolutionLikelihood::possible
                 : SolutionLikelihood::document;
    const bool is_code =
        code_.language(index) != nullptr || lower_case(file.name.extension().native()) == ".ipynb";
    if (is_code && has_unrelated_name(index, problem)) return SolutionLikelihood::possible;
    if (strength != FileClaim::Strength::none || problems_.is_variant(file.name.stem().native(), problem))
      return SolutionLikelihood::likely;
    // An archive may hold a solution to any problem, unless it is named after another problem.
    for (size_t other = 0; other < problems_.size(); ++other) {
      if (problems_.is_variant(file.name.stem().native(), other)) return SolutionLikelihood::possible;
    }
    return may_contain_code(file) ? SolutionLikelihood::likely : SolutionLikelihood::possible;
  }

  // Returns why a file that is in no submission is not graded.
  [[nodiscard]] std::string skip_reason_of(size_t file) const {
    if (!skip_reasons_[file].empty()) return skip_reasons_[file];
    if (code_.language(file) != nullptr) return "its name does not say which problem it is for";
    return is_header(files_[file].name) ? "it is a header that no graded source includes"
                                        : "it is not a source file in a language that the judge knows";
  }

  size_t hand_in_;
  std::vector<SubmittedFile> files_;
  ContestantFiles code_;
  // The pseudo-language of submissions to output-only problems.
  const Language* outputs_language_;
  const ProblemNames& problems_;
  Intake& intake_;
  // For each file, the problem that its name or folder assigns it to.
  std::vector<FileClaim> claims_;
  // For each file, whether it is part of a submission.
  std::vector<bool> used_;
  // For each file, why it is not graded if it ends up in no submission. An empty entry stands for a general
  // reason.
  Strings skip_reasons_;
};

// Adds the submission of a hand-in that was migrated from a store of version 1. Its problem, language and
// files were chosen when it was first graded.
void add_migrated_submission(size_t index, const ProblemNames& problems, const LanguageTable& languages,
                             Intake& intake) {
  const HandIn& hand_in = intake.hand_ins[index];
  const std::optional<size_t> problem = problems.find(hand_in.problem);
  if (!problem) return;
  ClassSubmission submission{{languages.find_named(hand_in.language), hand_in.files}, index, *problem};
  if (submission.language == nullptr || submission.files.empty() || hand_in.sources_key.empty()) {
    submission.files = {{.name = hand_in.problem, .display_path = hand_in.name + "/" + hand_in.problem}};
    return intake.reject(
        submission,
        "it was not graded earlier, and no copy was stored; give its download to --submissions again");
  }
  intake.submissions.push_back(std::move(submission));
}

// Returns a notice for the teacher if unused source files suggest that the download's layout was misread.
Strings layout_notices(const Intake& intake, const ProblemNames& problems, const LanguageTable& languages) {
  std::set<size_t> with_unused_sources;
  for (const Skipped& skipped : intake.skipped) {
    if (skipped.hand_in && languages.find_for_file(skipped.file.name) != nullptr)
      with_unused_sources.insert(*skipped.hand_in);
  }
  for (const size_t hand_in : with_unused_sources) {
    const std::string& name = intake.hand_ins[hand_in].name;
    if (problems.find(name))
      return {
          fmt::format("{} was read as a student's name, because the expected layout is STUDENT/PROBLEM.ext, "
                      "not PROBLEM/STUDENT.ext",
                      quote(name))};
    if (intake.hand_ins.size() == 1 && intake.hand_ins.front().lms == Lms::none)
      return {
          fmt::format("{} was read as the name of the only student; if that folder holds the whole class, "
                      "give it to --submissions",
                      quote(name))};
  }
  return {};
}

}  // namespace

bool ClassSubmission::is_named_unlike(const ClassSubmission& earlier) const {
  const auto stem_of = [](const ClassSubmission& submission) {
    return lower_case(without_copy_suffix(submission.files.front().name).stem().native());
  };
  return has_unrelated_name && stem_of(*this) != stem_of(earlier);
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

void Intake::reject(const ClassSubmission& submission, const std::string& reason) {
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
    if (hand_in.problem.empty()) {
      HandInSorter(index, hand_in.files, problems, languages, intake).sort();
    } else {
      add_migrated_submission(index, problems, languages, intake);
    }
  }
  for (SubmittedFile& unowned : download.unowned_files)
    intake.skipped.push_back({std::nullopt, std::move(unowned)});
  intake.notices = layout_notices(intake, problems, languages);
  std::ranges::move(download.notices, std::back_inserter(intake.notices));
  return intake;
}

}  // namespace judge
