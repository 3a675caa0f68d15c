#include "judge/core/formats/beside.h"

#include <algorithm>

#include "judge/core/formats/load.h"
#include "judge/core/formats/plain_folder.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

bool is_problem_folder(const fs::path& folder) {
  return is_folder(folder) && (is_declared_problem(folder) || holds_plain_tests(folder));
}

// The entry of this lower-case name, in any case; or empty.
fs::path entry_called(const fs::path& folder, const std::string& name) {
  for (const std::string& entry : visible_names(folder)) {
    if (lower_case(entry) == name) return (folder / entry).lexically_normal();
  }
  return {};
}

fs::path find_beside(const fs::path& folder, const std::string& stem) {
  constexpr int kLevelsInAProblem = 3;
  for (const char* extension : {".yaml", ".yml"}) {
    if (fs::path file = entry_called(folder, stem + extension); !file.empty() && stem != "problem")
      return file;
  }
  if (is_declared_problem(folder)) return folder;
  for (const char* within : {"", "tests", "test", "samples"}) {
    if (fs::path own = entry_called(folder / within, stem); is_problem_folder(own)) return own;
  }
  if (holds_plain_tests(folder)) return folder;
  for (const char* name : {"samples", "sample", "examples", "data", "cases"}) {
    if (fs::path own = entry_called(folder, name); is_problem_folder(own)) return own;
  }
  fs::path above = real_path(folder);
  for (int level = 0; level < kLevelsInAProblem; ++level) {
    if (is_declared_problem(above = above.parent_path())) return shortest_path(above);
  }
  return {};
}

std::string short_name(const PlannedTest& test) {
  return lower_case(test.name.substr(test.name.find('/') + 1));
}

// As a1, a_1 and a/1 are after a, but not ab1, nor a itself.
bool is_named_after(const PlannedTest& test, const std::string& stem) {
  const std::string name = short_name(test);
  if (stem.empty() || !name.starts_with(stem) || name == stem) return false;
  const char next = name[stem.size()];
  return !is_letter(next) && !(is_digit(next) && is_digit(stem.back()));
}

// What the tests of a source are named after: a for a.cpp, and also for a2.cpp, a_slow.cpp and sol_a.cpp.
// Empty if none is.
std::string problem_of(const std::string& stem, const Problem& problem) {
  Strings names{stem, stem.substr(0, stem.find_last_not_of("0123456789") + 1)};
  const std::string spaced = replace_all(replace_all(stem, "_", " "), "-", " ");
  for (const std::string_view word : split(spaced, ' ')) names.emplace_back(word);
  for (const std::string& name : names) {
    if (has_item({"test", "sample", "in", "input", "gen", "stress", "big", "max", "random"}, name)) continue;
    const auto is_its = [&](const PlannedTest& test) {
      return is_named_after(test, name) || (short_name(test) == name && std::ranges::all_of(name, is_letter));
    };
    if (std::ranges::any_of(problem.tests, is_its) || std::ranges::any_of(problem.unanswered, is_its))
      return name;
  }
  return stem.size() == 1 && is_letter(stem.front()) ? stem : "";
}

// One folder may hold the sources and samples of a whole contest.
void keep_tests_of(const std::string& stem, const fs::path& folder, const LanguageTable& languages,
                   Problem& problem) {
  const std::string own = problem_of(stem, problem);
  if (own.empty()) return;
  problem.saved_test_prefix = own + "-";
  std::set<std::string> others;
  for (const fs::path name : visible_names(folder)) {
    if (languages.find_for_file(name) != nullptr)
      others.insert(problem_of(lower_case(name.stem().native()), problem));
  }
  const auto is_own = [&](const PlannedTest& test) {
    return is_named_after(test, own) || short_name(test) == own;
  };
  if (own.size() == 1 && std::ranges::any_of(problem.tests, is_own)) {
    for (char letter = 'a'; letter <= 'z'; ++letter) others.emplace(1, letter);
  }
  Strings left_out;
  const auto is_anothers = [&](const PlannedTest& test) {
    const auto claims_it = [&](const std::string& other) {
      return (is_named_after(test, other) || short_name(test) == other) &&
             (!is_own(test) || other.size() > own.size());
    };
    if (std::ranges::none_of(others, claims_it)) return false;
    left_out.push_back(test.name);
    return true;
  };
  std::erase_if(problem.tests, is_anothers);
  std::erase_if(problem.unanswered, is_anothers);
  if (left_out.empty()) return;
  std::erase_if(problem.notices,
                [](const std::string& notice) { return contains(notice, "several problems"); });
  problem.notices.push_back("these are named after other problems, and are not run: " +
                            abbreviated_list(left_out, 3));
}

}  // namespace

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
