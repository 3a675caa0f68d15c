#include "judge/cohort/intake.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/cohort/program_files.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"
#include "judge/toolchain/sources.h"

namespace judge {
namespace {

using Files = std::vector<size_t>;

// How surely a file is meant for a problem.
enum class Claim { none, only_problem, by_folder, by_name };

bool is_usual_start(const fs::path& name) {
  return lists({"main", "__main__", "index", "program", "app", "solution"}, lower_case(name.stem().native()));
}

bool is_named_like_a_test(const fs::path& name) {
  const std::string stem = name.stem();
  const Words endings{"Test", "Tests", "_test", "-test", ".test", "_tests"};
  return lower_case(stem).starts_with("test") ||
         std::any_of(endings.begin(), endings.end(),
                     [&](const std::string& end) { return stem.ends_with(end); }) ||
         std::any_of(name.begin(), name.end(),
                     [](const fs::path& part) { return part == "test" || part == "tests"; });
}

class Sorter {
 public:
  Sorter(size_t contestant, std::vector<HandedIn> files, const ProblemNames& problems,
         const LanguageTable& languages, Intake& intake)
      : contestant_(contestant),
        files_(std::move(files)),
        code_(files_, languages),
        problems_(problems),
        languages_(languages),
        intake_(intake),
        used_(files_.size()),
        reasons_(files_.size()) {
    for (const HandedIn& file : files_) claims_.push_back(claim_of(file.name));
  }

  void sort() {
    std::vector<size_t> unanswered;
    for (problem_ = 0; problem_ < problems_.size(); ++problem_) {
      if (!submit()) unanswered.push_back(problem_);
    }
    const bool nothing_graded = unanswered.size() == problems_.size();
    for (size_t index = 0; index < files_.size(); ++index) {
      if (used_[index]) continue;
      HandedIn file = files_[index];
      const bool may_be_code = code_.language(index) != nullptr || may_hide_code(index);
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

  // Such as an archive, or the sum.c.txt that an editor made of sum.c.
  [[nodiscard]] bool may_hide_code(size_t file) const {
    const fs::path& name = files_[file].name;
    if (files_[file].is_litter || code_.language(file) != nullptr) return false;
    return !files_[file].flaw.empty() ||
           lists({".rar", ".7z", ".tar", ".gz", ".tgz", ".xz", ".ipynb"},
                 lower_case(name.extension().native())) ||
           (lower_case(name.extension().native()) == ".txt" &&
            languages_.find_for_file(name.stem()) != nullptr);
  }

  [[nodiscard]] std::string reason_for(size_t file) const {
    if (!reasons_[file].empty()) return reasons_[file];
    if (code_.language(file) != nullptr) return "its name does not say which problem it is for";
    return is_header(files_[file].name) ? "it is a header that no graded source includes"
                                        : "it is not a source file in a language that the judge knows";
  }

  [[nodiscard]] Files where(const ContestantFiles::Filter& holds) const {
    Files found;
    for (size_t file = 0; file < files_.size(); ++file) {
      if (holds(file)) found.push_back(file);
    }
    return found;
  }

  // The rest are about the problem in hand.
  [[nodiscard]] const std::optional<Signature>& function() const {
    return problems_.problem(problem_).function;
  }
  [[nodiscard]] Claim claim(size_t file) const {
    return claims_[file].second == problem_ ? claims_[file].first : Claim::none;
  }
  [[nodiscard]] bool is_anothers(size_t file) const {
    return claims_[file].first != Claim::none && claims_[file].second != problem_;
  }
  [[nodiscard]] bool is_test(size_t file) const {
    return claim(file) != Claim::by_name && is_named_like_a_test(files_[file].name);
  }
  [[nodiscard]] bool can_start(size_t file) const {
    return code_.language(file) != nullptr && code_.can_start(file, function());
  }
  [[nodiscard]] fs::path folder_of(size_t file) const { return files_[file].name.parent_path(); }

  [[nodiscard]] Assembly assemble(size_t start) const {
    const auto in_reach = [&](size_t file) {
      return !is_anothers(file) || folder_of(file) == folder_of(start);
    };
    const auto loose = [&](size_t file) {
      return !is_anothers(file) && !is_test(file) &&
             (claim(file) != Claim::none || is_within(files_[file].name, folder_of(start)));
    };
    return code_.assemble(start, in_reach, loose, function());
  }

  // The starts with the closest claim. sum.c may be only the library of a main.c.
  [[nodiscard]] Files closest_starts() const {
    for (const Claim least : {Claim::by_name, Claim::by_folder, Claim::only_problem}) {
      const Files starts = where([&](size_t file) { return claim(file) >= least && can_start(file); });
      // What is named after the problem and cannot be read is not replaced by something else.
      const Files hidden =
          where([&](size_t file) { return claim(file) == Claim::by_name && may_hide_code(file); });
      if (!starts.empty() || !hidden.empty()) return starts;
    }
    // It will not compile, unless it is a class that a package's own files start.
    const Files named =
        where([&](size_t file) { return claim(file) == Claim::by_name && code_.language(file) != nullptr; });
    return !named.empty() ? named : where([&](size_t file) {
      return claim(file) != Claim::none && code_.language(file) != nullptr;
    });
  }

  // Leaves out tests, where the solution stands out from them, and files that another start draws on.
  [[nodiscard]] Files without_helpers(Files starts) const {
    constexpr size_t kMostCompared = 50;
    if (starts.size() > kMostCompared) return starts;
    const auto stands_out = [&](size_t file) {
      return !is_test(file) && (is_usual_start(files_[file].name) || code_.language(file)->links_files());
    };
    if (std::any_of(starts.begin(), starts.end(), stands_out))
      std::erase_if(starts, [&](size_t file) { return is_test(file); });
    for (const size_t start : starts) {
      if (is_test(start) || (code_.language(start)->links_files() && !is_usual_start(files_[start].name)))
        continue;
      const Assembly program = assemble(start);
      if (std::all_of(starts.begin(), starts.end(), [&](size_t other) { return program.has(other); }))
        return {start};
    }
    return starts;
  }

  // For the one file that is named after the problem: itself, or the main that draws on it, and its rivals.
  [[nodiscard]] Files weigh_named(size_t named) const {
    Files starts{named};
    for (const size_t other : where([&](size_t file) {
           return file != named && !is_anothers(file) && !is_test(file) && can_start(file);
         })) {
      const fs::path& name = files_[other].name;
      if ((!code_.language(named)->links_files() || !can_start(named)) && assemble(other).has(named)) {
        const Assembly program = assemble(other);
        const auto is_foreign = [&](const ProgramPart& part) { return is_anothers(part.file); };
        if (is_usual_start(name) && std::none_of(program.parts.begin(), program.parts.end(), is_foreign))
          std::erase(starts, named);
        starts.push_back(other);
      } else if (problems_.is_variant(name.stem().native(), problem_) ||
                 (claim(other) != Claim::none && folder_of(other) != folder_of(named) &&
                  is_within(folder_of(named), folder_of(other)))) {
        // sum_final.c, or a main.c with old/sum.c.
        if (!assemble(named).has(other)) starts.push_back(other);
      }
    }
    return starts;
  }

  [[nodiscard]] Assembly choose() const {
    Files starts = closest_starts();
    if (starts.size() > 1) starts = without_helpers(std::move(starts));
    if (starts.size() == 1 && claim(starts.front()) == Claim::by_name) starts = weigh_named(starts.front());
    return starts.size() == 1 ? assemble(starts.front()) : Assembly{.rivals = starts};
  }

  bool submit() {
    Assembly program;
    std::string reason;
    try {
      program = choose();
    } catch (const UserError& error) {
      reason = error.what();
    }
    const bool clear = !program.parts.empty() && program.rivals.empty();
    if (reason.empty())
      reason = clear ? program.parts.front().name.native() + " is graded, and does not use it"
                     : doubt(program.rivals);
    for (const size_t file :
         where([&](size_t each) { return claim(each) != Claim::none && code_.language(each) != nullptr; }))
      reasons_[file] = reason;
    for (const size_t file : program.rivals) reasons_[file] = reason;
    if (!clear) return false;
    Submission& submission = intake_.submissions.emplace_back(
        Submission{contestant_, problem_, code_.language(program.parts.front().file)});
    for (const ProgramPart& part : program.parts) {
      HandedIn& file = submission.files.emplace_back(files_[part.file]);
      file.name = part.name;
      file.is_optional = part.is_optional;
      used_[part.file] = true;
    }
    return true;
  }

  [[nodiscard]] std::string doubt(const Files& rivals) const {
    constexpr size_t kMostNamed = 5;
    const std::string& name = problems_.problem(problem_).name;
    Words names;
    for (const size_t file : rivals) names.push_back(files_[file].name);
    return rivals.empty()
               ? fmt::format("another file is named after {}, and cannot be read", name)
               : fmt::format("it is ambiguous which is meant for {}: {}", name, first_few(names, kMostNamed));
  }

  size_t contestant_;
  std::vector<HandedIn> files_;
  ContestantFiles code_;
  const ProblemNames& problems_;
  const LanguageTable& languages_;
  Intake& intake_;
  std::vector<std::pair<Claim, size_t>> claims_;
  std::vector<bool> used_;
  Words reasons_;
  size_t problem_ = 0;
};

// Signs that the download is not laid out as it was read.
Words layout_notices(const Intake& intake, const ProblemNames& problems, const LanguageTable& languages) {
  std::map<size_t, size_t> unused_sources;
  for (const Skipped& skipped : intake.skipped) {
    if (skipped.contestant && languages.find_for_file(skipped.file.name) != nullptr)
      ++unused_sources[*skipped.contestant];
  }
  for (const auto& entry : unused_sources) {
    const std::string& name = intake.contestants[entry.first].name;
    if (problems.find(name))
      return {fmt::format(
          "{} is taken for a contestant: the layout is STUDENT/PROBLEM.ext, not PROBLEM/STUDENT.ext",
          quote(name))};
    if (intake.contestants.size() == 1)
      return {
          fmt::format("{} is taken for the only contestant; if it holds the class, give it to --submissions",
                      quote(name))};
  }
  return {};
}

}  // namespace

void Intake::refuse(const Submission& submission, const std::string& reason) {
  unclear.emplace(submission.contestant, submission.problem);
  for (HandedIn file : submission.files) {
    file.flaw = reason;
    skipped.push_back({submission.contestant, std::move(file)});
  }
}

Intake take_in(Download download, const ProblemNames& problems, const LanguageTable& languages) {
  Intake intake{.contestants = std::move(download.contestants), .unpacked = std::move(download.unpacked)};
  for (size_t index = 0; index < intake.contestants.size(); ++index)
    Sorter(index, std::exchange(intake.contestants[index].files, {}), problems, languages, intake).sort();
  for (HandedIn& stray : download.strays) intake.skipped.push_back({std::nullopt, std::move(stray)});
  intake.notices = layout_notices(intake, problems, languages);
  if (!download.wrapper.empty())
    intake.notices.push_back("the contestants are taken from the folder " + quote(download.wrapper));
  return intake;
}

}  // namespace judge
