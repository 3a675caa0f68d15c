#include "judge/exchange/test_files.h"

#include <set>

#include "judge/prepare/prepare.h"
#include "judge/support/hash.h"
#include "judge/support/interrupt.h"
#include "judge/support/text.h"

namespace judge {
namespace {

// A line for each file written to the folder: the hash of its name and contents.
constexpr const char* kLedger = ".judge-gen";
constexpr Size kLargestFile = gib(1);

std::string fingerprint(const fs::path& file, std::string_view contents) {
  return hash_of({file.filename().native(), contents});
}

std::set<std::string> read_ledger(const fs::path& folder) {
  if (!is_there(folder / kLedger)) return {};
  const std::string text = read_file(folder / kLedger, kLargestFile);
  const std::vector<std::string_view> lines = split_lines(text);
  return {lines.begin(), lines.end()};
}

Problem with_fresh_tests(Problem problem, size_t count) {
  if (!problem.input || !problem.can_judge_any_input() || problem.conventions.tests_are_final)
    throw UserError({problem.file}, "fresh tests need the problem's 'input' and 'reference'");
  std::erase_if(problem.tests,
                [&](const PlannedTest& test) { return problem.groups[test.group].name != kExampleGroup; });
  const auto everything = std::make_shared<const input::Narrowing>();
  for (size_t index = 0; index < count; ++index)
    problem.add_test("fresh", GeneratedTest{everything, planned_style(index, count)});
  return problem;
}

}  // namespace

std::vector<WrittenPair> write_test_files(Evaluator& evaluator, const Problem& problem,
                                          const GenOptions& options) {
  const PreparedProblem prepared =
      prepare(evaluator, options.count ? with_fresh_tests(problem, *options.count) : problem,
              {.purpose = Purpose::writing,
               .test_patterns = options.count ? Words{"fresh"} : Words(),
               .seed = options.seed});

  std::vector<WrittenPair> pairs;
  std::map<fs::path, const TestData*> files;
  for (const TestCase& test : prepared.tests) {
    const std::string stem = options.folder / replace_all(test.name, "/", "-");
    const WrittenPair& pair = pairs.emplace_back(WrittenPair{test.name, stem + ".in", stem + ".ans"});
    files.insert({{pair.input, &test.input}, {pair.answer, &test.answer}});
  }

  std::set<std::string> ledger = read_ledger(options.folder);
  for (auto entry = files.begin(); entry != files.end();) {
    const fs::path& path = entry->first;
    const std::string fresh = fingerprint(path, entry->second->text());
    const std::string present = !is_there(path)        ? ""
                                : fs::is_symlink(path) ? "link"
                                                       : fingerprint(path, read_file(path, kLargestFile));
    if (!present.empty() && present != fresh && !ledger.contains(present)) {
      throw UserError({path},
                      "judge gen did not write this file, or it was changed since; move it, or choose "
                      "another --out. Nothing was written");
    }
    if (present != fresh) ledger.insert(fresh);
    entry = present == fresh ? files.erase(entry) : std::next(entry);
  }
  create_folder(options.folder);
  // The ledger goes first, so that a run that is cut short can be run again.
  replace_file(options.folder / kLedger, join({ledger.begin(), ledger.end()}, "\n") + "\n");
  for (const auto& [path, contents] : files) {
    throw_if_interrupted();
    replace_file(path, contents->text());
  }
  return pairs;
}

fs::path folder_for_saved_tests(const Problem& problem) {
  if (problem.conventions.tests_are_final || (problem.package && problem.package->unpacked))
    throw UserError(
        {problem.file},
        "--save adds tests only to a problem file or a folder of tests, not to a package or an archive");
  if (problem.format == Format::plain)
    return std::get<StoredTest>(problem.tests.front().source).input.parent_path();
  return problem.file.parent_path() / "tests";
}

fs::path save_test(const Problem& problem, const std::string& input, const std::string* answer) {
  const fs::path folder = folder_for_saved_tests(problem);
  create_folder(folder);
  // Named by its contents, so that saving it twice keeps one copy.
  const std::string hash = hash_of({input});
  for (size_t length = 8; length <= hash.size(); ++length) {
    fs::path file = folder / ("stress-" + hash.substr(0, length) + ".in");
    const fs::path answer_file = fs::path(file).replace_extension(".ans");
    if (is_there(file) && read_file(file, kLargestFile) == input) return file;
    if (is_there(file) || is_there(answer_file)) continue;
    if (answer != nullptr) replace_file(answer_file, *answer);
    replace_file(file, input);
    return file;
  }
  throw UserError({folder}, "every name for the test is taken");
}

}  // namespace judge
