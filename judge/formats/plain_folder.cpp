#include "judge/formats/plain_folder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "judge/support/text.h"

namespace judge {
namespace {

// CP Editor names tests after the source beside them, so one folder may hold those of a whole contest.
void note_several_problems(const std::vector<std::string>& names, Problem& problem) {
  std::set<std::string> sources;
  for (const fs::path name : names) {
    if (name.has_extension() && std::ranges::binary_search(names, name.stem().native() + "_1.in"))
      sources.insert(name.stem());
  }
  if (sources.size() < 2) return;
  problem.notices.push_back(fmt::format(
      "its tests seem to be of several problems ({}); choose those of one with --test {}",
      first_few({sources.begin(), sources.end()}, 5), shell_quote("tests/" + *sources.begin() + "_*")));
}

}  // namespace

std::optional<fs::path> folder_of_plain_tests(const fs::path& folder) {
  for (const fs::path& candidate : {folder, folder / "test", folder / "tests"}) {
    const std::vector<std::string> names = visible_names(candidate);
    // Makefile.in and config.h.in are no tests.
    const auto is_test = [](const fs::path& name) {
      return name.extension() == ".in" && name.stem() != "Makefile" && name.stem().extension() != ".h";
    };
    if (std::ranges::any_of(names, is_test)) return candidate;
  }
  return std::nullopt;
}

Problem load_plain_folder(PackageFiles& files) {
  Problem problem = files.problem(Format::plain, "");
  const fs::path folder = folder_of_plain_tests(files.top).value();
  std::vector<std::string> stems;
  const std::vector<std::string> names = files.names(folder);
  note_several_problems(names, problem);
  for (const fs::path name : names) {
    if (name.extension() == ".in") stems.push_back(name.stem());
  }
  std::ranges::sort(stems,
                    [](const auto& a, const auto& b) { return ::strverscmp(a.c_str(), b.c_str()) < 0; });
  const size_t group = add_package_group(problem, {"tests"});
  for (const std::string& stem : stems) {
    StoredTest test{folder / (stem + ".in"), files.file(folder / (stem + ".ans"))};
    if (!files.file(test.input)) throw UserError({test.input}, "this is not a file");
    // Where there are both, the .out is what some program printed.
    if (!test.answer) test.answer = files.file(folder / (stem + ".out"));
    if (!test.answer) throw UserError({test.input}, "it has no .ans or .out file beside it");
    add_package_test(problem, {"tests/" + stem, group, std::move(test), nullptr, stem.starts_with("sample")});
  }
  if (problem.tests.empty()) throw UserError({folder}, "this folder has no tests");
  return problem;
}

}  // namespace judge
