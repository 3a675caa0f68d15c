#include "judge/core/formats/plain_folder.h"

#include <elf.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "judge/core/formats/test_names.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

constexpr const char* kUnansweredNotice = "these look like inputs, but have no answer and are not judged: ";

// Adds a notice if the tests seem to belong to several problems. CP Editor saves the tests of a.cpp as
// a_1.in, a_2.in and so on, beside the source, so one folder may hold the tests of a whole contest.
void note_several_problems(const std::vector<std::string>& names, Problem& problem) {
  std::set<std::string> sources;
  for (const fs::path name : names) {
    if (name.has_extension() && std::ranges::binary_search(names, name.stem().native() + "_1.in"))
      sources.insert(name.stem());
  }
  if (sources.size() < 2) return;
  problem.notices.push_back(fmt::format(
      "the tests seem to belong to several problems ({}); choose one problem's tests with --test {}",
      abbreviated_list({sources.begin(), sources.end()}, 5),
      shell_quote("tests/" + *sources.begin() + "_*")));
}

bool is_named_for_tests(const std::string& folder) {
  return has_item({"test", "tests", "testcases", "test_cases", "testdata"}, lower_case(folder));
}

// Returns whether a .out file is a compiler's output, such as a.out, rather than an answer.
bool is_compiled_program(const fs::path& file) {
  if (file.extension() != ".out") return false;
  const Fd opened(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  return opened && read_up_to(opened.get(), SELFMAG) == ELFMAG;
}

// Appends the files in and below a folder that could be tests to `found`, as paths from the package's top. It
// silently skips compiled programs, the folders of build tools, and links to folders within the package. It
// adds a notice for any other folder that it skips.
void add_files(PackageFiles& files, const fs::path& folder, Problem& problem, Strings& found) {
  for (const std::string& name : files.all_names(folder)) {
    const fs::path path = files.top / folder / name;
    std::error_code ignored;
    const bool is_link = fs::is_symlink(path, ignored);
    const char* skip_reason = nullptr;
    if (!is_folder(path)) {
      if (!is_compiled_program(path)) found.push_back(folder / name);
      if (is_link && !path.has_extension() && !fs::exists(path, ignored)) skip_reason = "it is a broken link";
    } else if (is_link && !files.package->contains(path) && !is_named_for_tests(name)) {
      skip_reason = "it is a link that leads out of the folder";
    } else if (::access(path.c_str(), R_OK | X_OK) != 0) {
      skip_reason = "it cannot be read";
    } else if (entry_exists(path / "problem.yaml") || entry_exists(path / "problem.xml")) {
      skip_reason = "it is a problem of its own";
    } else if ((!is_link || !files.package->contains(path)) && name != "node_modules" &&
               !entry_exists(path / "pyvenv.cfg") && !entry_exists(path / "CMakeCache.txt")) {
      add_files(files, folder / name, problem, found);
    }
    if (skip_reason != nullptr)
      problem.notices.push_back(
          fmt::format("no tests are taken from {}: {}", (folder / name).native(), skip_reason));
  }
}

// Removes a pair such as input.txt and output.txt if there are other tests. Editors leave such files after a
// run, so the output is whatever the solution last printed.
void remove_scratch_pair(TestFiles& found, Problem& problem) {
  const auto is_scratch = [](const TestFiles::Pair& pair) {
    return names_input_or_answer(fs::path(pair.input).stem().native()) && pair.name == pair.input &&
           !contains(pair.name, "/") && lower_case(pair.answer).starts_with("out");
  };
  const auto scratch = std::ranges::find_if(found.pairs, is_scratch);
  if (scratch == found.pairs.end() || found.pairs.size() == 1) return;
  problem.notices.push_back(fmt::format(
      "{} is not run, as {} may be a program's last output; put a number in both names to make them a test",
      scratch->input, scratch->answer));
  found.pairs.erase(scratch);
}

// Adds a notice if the tests come from several subfolders, because those could also be the problems of a
// contest.
void note_folders(const TestFiles& found, Problem& problem) {
  std::set<std::string> folders;
  for (const TestFiles::Pair& pair : found.pairs) folders.insert(*fs::path(pair.input).begin());
  if (folders.size() > 1)
    problem.notices.push_back(fmt::format("the tests in {} are all treated as tests of one problem",
                                          abbreviated_list({folders.begin(), folders.end()}, 5)));
}

// Returns the main folder of tests, which is the first of "", "test/" and "tests/" that directly holds a
// test. Tests are named relative to that folder.
std::string main_test_folder(const TestFiles& found) {
  for (const char* folder : {"", "test/", "tests/"}) {
    const auto is_directly_inside = [&](const std::string& path) {
      return path.starts_with(folder) && !contains(path.substr(std::strlen(folder)), "/");
    };
    if (std::ranges::any_of(found.pairs, is_directly_inside, &TestFiles::Pair::name) ||
        std::ranges::any_of(found.without_answer, [&](const std::string& path) {
          return is_directly_inside(path) && path.ends_with(".in");
        }))
      return folder;
  }
  return "";
}

}  // namespace

bool holds_plain_tests(const fs::path& folder) {
  Strings paths;
  const std::function<void(const fs::path&, int)> add = [&](const fs::path& inner, int depth) {
    for (const std::string& name : visible_names(folder / inner)) {
      const bool suggests_tests = is_named_for_tests(name) || names_input_or_answer(name);
      if (suggests_tests && depth > 0 && is_folder(folder / inner / name)) {
        add(inner / name, depth - 1);
      } else {
        paths.push_back(inner / name);
      }
    }
  };
  constexpr int kMaxLevels = 2;
  add("", kMaxLevels);
  const TestFiles found = pair_test_files(paths);
  return !found.pairs.empty() || std::ranges::any_of(found.without_answer, [](const std::string& path) {
    return path.ends_with(".in");
  });
}

Problem load_plain_folder(PackageFiles& files) {
  constexpr size_t kMaxListed = 5;
  Problem problem = files.problem(Format::plain, "");
  Strings paths;
  add_files(files, "", problem, paths);
  TestFiles found = pair_test_files(paths);
  remove_scratch_pair(found, problem);
  const std::string main_folder = main_test_folder(found);
  note_several_problems(files.names(main_folder), problem);
  const auto regular_file = [&](const std::string& path) {
    if (!files.file(files.top / path)) throw UserError({files.top / path}, "this is not a file");
    return files.top / path;
  };
  // An input without an answer can still be run, if it is in the main folder and ends in .in or has a number
  // in its name.
  Strings unanswered;
  for (const fs::path input : found.without_answer) {
    const bool is_in_main_folder = input.parent_path() == fs::path(main_folder).parent_path();
    if (is_in_main_folder &&
        (input.extension() == ".in" || std::ranges::any_of(input.filename().native(), is_digit)))
      problem.unanswered.push_back({"tests/" + input.stem().native(), 0, StoredTest{regular_file(input)}});
    if (!is_in_main_folder || input.extension() != ".in") {
      unanswered.push_back(input);
    } else if (!problem.incomplete_error) {
      problem.incomplete_error.emplace(Location{regular_file(input)},
                                       "this input has no .ans or .out file beside it");
    }
  }
  if (!unanswered.empty())
    problem.notices.push_back(kUnansweredNotice + abbreviated_list(unanswered, kMaxListed));
  if (!found.ambiguous.empty())
    problem.notices.push_back("these look like tests, but are not run unless named like 1.in and 1.out: " +
                              abbreviated_list(found.ambiguous, kMaxListed));
  if (!found.without_input.empty())
    problem.notices.push_back("these look like answers, but have no input: " +
                              abbreviated_list(found.without_input, kMaxListed));
  if (found.pairs.empty() && !problem.incomplete_error) {
    problem.incomplete_error.emplace(
        Location{files.top},
        "there is no problem here: no problem.yaml, no problem.xml, no data/secret folder and no "
        "tests such as 1.in with 1.out" +
            (problem.notices.empty() ? "" : "\n  " + join(problem.notices, "\n  ")));
    if (problem.unanswered.empty()) throw UserError(*problem.incomplete_error);
  }

  if (!holds_plain_tests(files.top)) note_folders(found, problem);

  const size_t group = add_package_group(problem, {"tests"});
  std::set<std::string> taken;
  for (const TestFiles::Pair& pair : found.pairs) {
    std::string name = pair.name.starts_with(main_folder) ? pair.name.substr(main_folder.size()) : pair.name;
    while (!taken.insert(name).second) name += '_';
    add_package_test(problem, {.name = "tests/" + name,
                               .group = group,
                               .source = StoredTest{regular_file(pair.input), regular_file(pair.answer)},
                               .is_example = name.starts_with("sample")});
  }
  return problem;
}

void judge_unanswered_inputs(Problem& problem) {
  if (problem.unanswered.empty()) return;
  for (PlannedTest& test : problem.unanswered) add_package_test(problem, std::move(test));
  problem.unanswered.clear();
  problem.incomplete_error.reset();
  std::erase_if(problem.notices,
                [](const std::string& notice) { return notice.starts_with(kUnansweredNotice); });
}

}  // namespace judge
