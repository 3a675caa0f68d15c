#include "judge/core/formats/beside.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/formats/load.h"
#include "judge/core/formats/plain_folder.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

bool is_problem_folder(const fs::path& folder) {
  return is_folder(folder) && (is_declared_problem(folder) || holds_plain_tests(folder));
}

// Returns the folder's entry that has this name in any letter case, or an empty path. `name` is in lower
// case.
fs::path entry_called(const fs::path& folder, const std::string& name) {
  for (const std::string& entry : visible_names(folder)) {
    if (lower_case(entry) == name) return (folder / entry).lexically_normal();
  }
  return {};
}

// Returns the problem file or folder for a source in `folder`, or an empty path. `stem` is the source's name
// in lower case, without its extension.
fs::path find_beside(const fs::path& folder, const std::string& stem) {
  // A solution may lie this deep inside its problem, as in submissions/accepted/NAME/.
  constexpr int kMaxLevelsUp = 3;
  for (const char* extension : {".yaml", ".yml"}) {
    if (fs::path file = entry_called(folder, stem + extension); !file.empty() && stem != "problem")
      return file;
  }
  if (is_declared_problem(folder)) return folder;
  for (const char* subfolder : {"", "tests", "test", "samples"}) {
    if (fs::path found = entry_called(folder / subfolder, stem); is_problem_folder(found)) return found;
  }
  if (holds_plain_tests(folder)) return folder;
  for (const char* name : {"samples", "sample", "examples", "data", "cases"}) {
    if (fs::path found = entry_called(folder, name); is_problem_folder(found)) return found;
  }
  fs::path above = real_path(folder);
  for (int level = 0; level < kMaxLevelsUp; ++level) {
    above = above.parent_path();
    if (is_declared_problem(above)) return shortest_path(above);
  }
  return {};
}

// Returns the test's name in lower case, without its group.
std::string short_name(const PlannedTest& test) {
  return lower_case(test.name.substr(test.name.find('/') + 1));
}

// Returns whether the test's name is `stem` with a suffix. The tests a1, a_1 and a/1 are named after "a", but
// ab1 and a are not.
bool is_named_after(const PlannedTest& test, const std::string& stem) {
  const std::string name = short_name(test);
  if (stem.empty() || !name.starts_with(stem) || name == stem) return false;
  const char next = name[stem.size()];
  return !is_letter(next) && !(is_digit(next) && is_digit(stem.back()));
}

// Returns the name of the problem that a source is for, which is the name that its tests start with. That is
// "a" for a.cpp, a2.cpp, a_slow.cpp and sol_a.cpp. If no test matches, returns the stem if it is a single
// letter, and otherwise an empty string.
std::string problem_name_of(const std::string& stem, const Problem& problem) {
  Strings names{stem, stem.substr(0, stem.find_last_not_of("0123456789") + 1)};
  const std::string spaced = replace_all(replace_all(stem, "_", " "), "-", " ");
  for (const std::string_view word : split(spaced, ' ')) names.emplace_back(word);
  for (const std::string& name : names) {
    // These words are common in the names of any problem's tests, so they do not identify a problem.
    if (has_item({"test", "sample", "in", "input", "gen", "stress", "big", "max", "random"}, name)) continue;
    const auto matches_name = [&](const PlannedTest& test) {
      return is_named_after(test, name) || (short_name(test) == name && std::ranges::all_of(name, is_letter));
    };
    if (std::ranges::any_of(problem.tests, matches_name) ||
        std::ranges::any_of(problem.unanswered, matches_name))
      return name;
  }
  return stem.size() == 1 && is_letter(stem.front()) ? stem : "";
}

// Removes the tests that are named after another source than the one with this stem, because one folder may
// hold the sources and samples of a whole contest.
void keep_tests_of(const std::string& stem, const fs::path& folder, const LanguageTable& languages,
                   Problem& problem) {
  const std::string problem_name = problem_name_of(stem, problem);
  if (problem_name.empty()) return;
  problem.saved_test_prefix = problem_name + "-";
  std::set<std::string> other_problems;
  for (const fs::path name : visible_names(folder)) {
    if (languages.find_for_file(name) != nullptr)
      other_problems.insert(problem_name_of(lower_case(name.stem().native()), problem));
  }
  const auto is_for_this_problem = [&](const PlannedTest& test) {
    return is_named_after(test, problem_name) || short_name(test) == problem_name;
  };
  // If problems are named by letters, every other letter is a problem too, even one that has no source yet.
  if (problem_name.size() == 1 && std::ranges::any_of(problem.tests, is_for_this_problem)) {
    for (char letter = 'a'; letter <= 'z'; ++letter) other_problems.emplace(1, letter);
  }
  Strings left_out;
  const auto is_for_other_problem = [&](const PlannedTest& test) {
    // If a test is named after two problems, it belongs to the one with the longer name.
    const auto claims_test = [&](const std::string& other) {
      return (is_named_after(test, other) || short_name(test) == other) &&
             (!is_for_this_problem(test) || other.size() > problem_name.size());
    };
    if (std::ranges::none_of(other_problems, claims_test)) return false;
    left_out.push_back(test.name);
    return true;
  };
  std::erase_if(problem.tests, is_for_other_problem);
  std::erase_if(problem.unanswered, is_for_other_problem);
  if (left_out.empty()) return;
  // The notice from load_plain_folder() that the tests belong to several problems no longer applies.
  std::erase_if(problem.notices,
                [](const std::string& notice) { return contains(notice, "several problems"); });
  problem.notices.push_back("these tests are named after other problems, and are not run: " +
                            abbreviated_list(left_out, 3));
}

// Returns the names that people give to a program with this role.
Strings names_for_role(std::string_view role) {
  if (role == "brute") return {"brute", "naive", "slow"};
  if (role == "gen") return {"gen", "generator"};
  if (role == "check") return {"check", "checker"};
  return {std::string(role)};
}

}  // namespace

std::optional<fs::path> program_beside(const fs::path& source, std::string_view role,
                                       const LanguageTable& languages) {
  const Strings general_stems = names_for_role(role);
  Strings specific_stems;
  for (const std::string& name : general_stems) {
    for (const char* separator : {"_", "-", "."})
      specific_stems.push_back(lower_case(source.stem().native()) + separator + name);
  }
  const fs::path folder = source.parent_path();
  const Strings entries = visible_names(folder.empty() ? "." : folder);
  for (const Strings& stems : {specific_stems, general_stems}) {
    Strings candidates;
    for (const fs::path name : entries) {
      std::error_code ignored;
      if (has_item(stems, lower_case(name.stem().native())) && languages.find_for_file(name) != nullptr &&
          fs::is_regular_file(folder / name, ignored) && !fs::equivalent(folder / name, source, ignored))
        candidates.push_back(name);
    }
    if (candidates.size() > 1)
      throw UserError(
          {source},
          fmt::format(
              "several files beside it could be its '{}' program: {}; keep one, or name it with a flag", role,
              join(candidates, ", ")));
    if (!candidates.empty()) return folder / candidates.front();
  }
  return std::nullopt;
}

std::optional<Problem> load_problem_beside(const fs::path& source, const LanguageTable& languages) {
  const fs::path folder = source.has_parent_path() ? source.parent_path() : ".";
  const std::string stem = lower_case(source.stem().native());
  const fs::path found = find_beside(folder, stem);
  if (found.empty()) return std::nullopt;
  Problem problem = load_problem(found);
  if (problem.format == Format::plain && lower_case(found.filename().native()) != stem)
    keep_tests_of(stem, folder, languages, problem);
  return problem;
}

}  // namespace judge
