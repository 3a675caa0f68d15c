#include "judge/cohort/intake.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/cohort/program_files.h"
#include "judge/support/text.h"
#include "judge/toolchain/sources.h"

namespace judge {
namespace {

using Files = std::vector<size_t>;

// How surely a file is meant for a problem.
enum class Claim { none, only_problem, by_folder, by_name };

class Sorter {
 public:
  Sorter(size_t contestant, std::vector<HandedIn> files, const ProblemNames& problems,
         const LanguageTable& languages, Intake& intake)
      : contestant_(contestant),
        files_(std::move(files)),
        code_(files_, languages),
        problems_(problems),
        intake_(intake),
        used_(files_.size()),
        reasons_(files_.size()) {
    for (const HandedIn& file : files_) claims_.push_back(claim_of(file.name));
  }

  void sort() {
    std::vector<size_t> unanswered;
    for (size_t problem = 0; problem < problems_.size(); ++problem) {
      if (!submit(problem)) unanswered.push_back(problem);
    }
    const bool nothing_graded = unanswered.size() == problems_.size();
    for (size_t index = 0; index < files_.size(); ++index) {
      if (used_[index]) continue;
      HandedIn file = files_[index];
      const bool may_be_code = !file.flaw.empty() || code_.language(index) != nullptr;
      for (const size_t problem : unanswered) {
        const auto& [claim, claimed] = claims_[index];
        if (!file.is_litter && (claim == Claim::none ? may_be_code || nothing_graded : claimed == problem))
          intake_.unclear.emplace(contestant_, problem);
      }
      if (file.flaw.empty()) file.flaw = reason_for(index);
      intake_.skipped.push_back({contestant_, std::move(file)});
    }
  }

 private:
  [[nodiscard]] std::pair<Claim, size_t> claim_of(const fs::path& name) const {
    // An editor may have made sum.c.txt of sum.c.
    const std::string file = name.filename();
    for (const std::string& stem : {name.stem().native(), file.substr(0, file.find('.'))}) {
      if (const std::optional<size_t> problem = problems_.find(stem)) return {Claim::by_name, *problem};
    }
    for (fs::path folder = name.parent_path(); !folder.empty(); folder = folder.parent_path()) {
      if (const std::optional<size_t> problem = problems_.find(folder.filename().native()))
        return {Claim::by_folder, *problem};
    }
    return {problems_.size() == 1 ? Claim::only_problem : Claim::none, 0};
  }

  [[nodiscard]] std::string reason_for(size_t file) const {
    if (!reasons_[file].empty()) return reasons_[file];
    if (code_.language(file) != nullptr) return "it is named after none of the problems";
    return is_header(files_[file].name) ? "it is a header that no graded source includes"
                                        : "it is not a source file in a language that the judge knows";
  }

  [[nodiscard]] Files claimed(size_t problem, Claim least, bool flawed) const {
    Files found;
    for (size_t file = 0; file < files_.size(); ++file) {
      const bool counts =
          flawed ? !files_[file].flaw.empty() && !files_[file].is_litter : code_.language(file) != nullptr;
      if (counts && claims_[file].second == problem && claims_[file].first >= least) found.push_back(file);
    }
    return found;
  }

  // The program that all of these files belong to, if there is just one.
  [[nodiscard]] std::vector<ProgramPart> sole_program(const Files& pool, bool by_name,
                                                      const std::optional<Signature>& function) const {
    if (pool.size() == 1) return code_.program_from(pool.front(), {}, function);
    std::vector<ProgramPart> found;
    for (const size_t start : pool) {
      // Tests of a solution draw on it too, and are not it.
      if (!code_.can_start(start, function) ||
          (claims_[start].first != Claim::by_name &&
           contains(lower_case(files_[start].name.stem().native()), "test")))
        continue;
      std::vector<ProgramPart> parts = code_.program_from(start, by_name ? Files() : pool, function);
      const auto is_part = [&](size_t file) {
        return std::any_of(parts.begin(), parts.end(),
                           [&](const ProgramPart& part) { return part.file == file; });
      };
      if (!std::all_of(pool.begin(), pool.end(), is_part)) continue;
      if (!found.empty()) return {};
      found = std::move(parts);
    }
    return found;
  }

  bool submit(size_t problem) {
    const std::optional<Signature>& function = problems_.problem(problem).function;
    const Files all = claimed(problem, Claim::only_problem, false);
    // The closest claim that has a program decides. sum.c may be only the library of a main.c.
    Files pool;
    Claim level = Claim::by_name;
    for (const Claim claim : {Claim::by_name, Claim::by_folder, Claim::only_problem}) {
      const Files wider = claimed(problem, claim, false);
      const bool starts = std::any_of(wider.begin(), wider.end(),
                                      [&](size_t file) { return code_.can_start(file, function); });
      if (pool.empty() || starts) std::tie(pool, level) = std::pair(wider, claim);
      if (starts) break;
      // What is named after the problem and cannot be read is not replaced by something else.
      if (claim == Claim::by_name && wider.empty() && has_unreadable_source(problem)) break;
    }
    const std::vector<ProgramPart> parts =
        pool.empty() ? std::vector<ProgramPart>() : sole_program(pool, level == Claim::by_name, function);
    if (parts.empty()) {
      explain_doubt(problem, pool, all);
      return false;
    }
    Submission& submission = intake_.submissions.emplace_back(
        Submission{contestant_, problem, code_.language(parts.front().file)});
    for (const ProgramPart& part : parts) {
      submission.files.emplace_back(files_[part.file]).name = part.name;
      used_[part.file] = true;
    }
    for (const size_t file : all)
      reasons_[file] = fmt::format("{} is graded, and does not use it", parts.front().name.native());
    return true;
  }

  [[nodiscard]] bool has_unreadable_source(size_t problem) const {
    return !claimed(problem, Claim::by_name, true).empty();
  }

  void explain_doubt(size_t problem, const Files& pool, const Files& all) {
    constexpr size_t kMostNamed = 5;
    const std::string& name = problems_.problem(problem).name;
    Words names;
    for (const size_t file : pool) names.push_back(files_[file].name);
    const std::string reason = pool.empty()
                                   ? fmt::format("another file is named after {}, and cannot be read", name)
                                   : fmt::format("it is ambiguous which is the solution to {}: {}", name,
                                                 first_few(names, kMostNamed));
    for (const size_t file : all) reasons_[file] = reason;
  }

  size_t contestant_;
  std::vector<HandedIn> files_;
  ContestantFiles code_;
  const ProblemNames& problems_;
  Intake& intake_;
  std::vector<std::pair<Claim, size_t>> claims_;
  std::vector<bool> used_;
  Words reasons_;
};

}  // namespace

void Intake::refuse(const Submission& submission, const std::string& reason) {
  unclear.emplace(submission.contestant, submission.problem);
  for (HandedIn file : submission.files) {
    file.flaw = reason;
    skipped.push_back({submission.contestant, std::move(file)});
  }
}

Intake take_in(Download download, const ProblemNames& problems, const LanguageTable& languages) {
  Intake intake{.contestants = std::move(download.contestants),
                .wrapper = std::move(download.wrapper),
                .unpacked = std::move(download.unpacked)};
  for (size_t index = 0; index < intake.contestants.size(); ++index)
    Sorter(index, std::exchange(intake.contestants[index].files, {}), problems, languages, intake).sort();
  for (HandedIn& stray : download.strays) intake.skipped.push_back({std::nullopt, std::move(stray)});
  return intake;
}

}  // namespace judge
