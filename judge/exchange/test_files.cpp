#include "judge/exchange/test_files.h"

#include <fmt/core.h>

#include <set>

#include "judge/core/prepare/prepare.h"
#include "judge/core/problem/recipe.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

// A line for each file written to the folder: the hash of its name and contents.
constexpr const char* kLedger = ".judge-gen";
constexpr Size kMaxFileSize = gib(1);

std::string fingerprint(const fs::path& file, std::string_view contents) {
  return hash_of({file.filename().native(), contents});
}

std::set<std::string> read_ledger(const fs::path& folder) {
  if (!entry_exists(folder / kLedger)) return {};
  const std::string text = read_file(folder / kLedger, kMaxFileSize);
  const std::vector<std::string_view> lines = split_lines(text);
  return {lines.begin(), lines.end()};
}

// Named by its contents, so that saving it twice keeps one copy.
fs::path save_file(const fs::path& folder, const std::string& prefix, const std::string& contents,
                   std::string_view extension, const std::string* answer) {
  create_folder(folder);
  const std::string hash = hash_of({contents});
  for (size_t length = 8; length <= hash.size(); ++length) {
    fs::path file = folder / fmt::format("{}stress-{}{}", prefix, hash.substr(0, length), extension);
    const fs::path answer_file = fs::path(file).replace_extension(".ans");
    if (entry_exists(file) && read_file(file, kMaxFileSize) == contents) return file;
    if (entry_exists(file) || entry_exists(answer_file)) continue;
    if (answer != nullptr) replace_file(answer_file, *answer);
    replace_file(file, contents);
    return file;
  }
  throw UserError({folder}, "every name for the test is taken");
}

// In a scoring package, one more test among its own would change what each is worth.
bool saves_among_own_tests(const Problem& problem) {
  return problem.format == Format::icpc && !problem.groups.front().nesting;
}

fs::path folder_for_saved_tests(const Problem& problem) {
  const fs::path top = problem.file.parent_path();
  if (saves_among_own_tests(problem)) {
    // The last group usually has the widest bounds, and its settings were those of the search.
    const bool has_secret_tests = !problem.tests.empty() && !problem.tests.back().is_example;
    return top / "data" / (has_secret_tests ? fs::path(problem.tests.back().name).parent_path() : "secret");
  }
  if (problem.conventions.tests_are_final) return top / kSavedTestsFolder;
  if (problem.format != Format::plain || problem.tests.empty()) return top / "tests";
  const auto& first = std::get<StoredTest>(problem.tests.front().source);
  const bool side_by_side = first.input.parent_path() == first.answer.value().parent_path();
  return side_by_side ? first.input.parent_path() : top;
}

Problem with_fresh_tests(Problem problem, size_t count) {
  if (!problem.input || (!problem.can_judge_any_input() && !problem.file.empty()) ||
      problem.conventions.tests_are_final)
    throw UserError({problem.file}, "fresh tests need the problem's 'input' and 'reference'");
  std::erase_if(problem.tests,
                [&](const PlannedTest& test) { return problem.groups[test.group].name != kExampleGroup; });
  const auto everything = std::make_shared<const input::Narrowing>();
  for (size_t index = 0; index < count; ++index)
    problem.add_test("fresh",
                     GeneratedTest{everything, input::planned_style(index, count, problem.generation)});
  return problem;
}

}  // namespace

std::vector<WrittenPair> write_test_files(Evaluator& evaluator, const Problem& problem,
                                          const GenOptions& options) {
  const PreparedProblem prepared =
      prepare(evaluator, options.count ? with_fresh_tests(problem, *options.count) : problem,
              {.purpose = Purpose::writing,
               .test_patterns = options.count ? Strings{"fresh"} : options.test_patterns,
               .seed = options.seed});

  std::vector<WrittenPair> pairs;
  std::map<fs::path, const TestData*> files;
  for (const TestCase& test : prepared.tests) {
    std::string stem =
        options.folder / replace_all(test.name.starts_with('.') ? "_" + test.name : test.name, "/", "-");
    while (files.contains(stem + ".in")) stem += '_';
    const bool has_answer = !problem.file.empty() || problem.reference;
    const WrittenPair& pair =
        pairs.emplace_back(WrittenPair{test.name, stem + ".in", has_answer ? stem + ".ans" : ""});
    files.emplace(pair.input, &test.input);
    if (has_answer) files.emplace(pair.answer, &test.answer);
  }

  std::set<std::string> ledger = read_ledger(options.folder);
  for (auto entry = files.begin(); entry != files.end();) {
    const fs::path& path = entry->first;
    const std::string fresh = fingerprint(path, entry->second->text());
    const std::string present = !entry_exists(path)    ? ""
                                : fs::is_symlink(path) ? "link"
                                                       : fingerprint(path, read_file(path, kMaxFileSize));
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

std::optional<std::string> why_tests_cannot_be_saved(const Problem& problem) {
  if (problem.package && problem.package->unpacked)
    return "--save cannot add tests to an archive; unpack it first";
  if (problem.conventions.tests_are_final && problem.is_output_only())
    return "--save cannot add tests to an output-only package, whose inputs the contestants already have";
  return std::nullopt;
}

void require_room_for_tests(const Problem& problem) {
  if (const std::optional<std::string> reason = why_tests_cannot_be_saved(problem))
    throw UserError({problem.file}, *reason);
}

std::string advice_on_saved_test(const Problem& problem) {
  if (!problem.conventions.tests_are_final) return "";
  if (!saves_among_own_tests(problem))
    return "The package's own tools do not read that folder, so add the test with them too.";
  if (!entry_exists(problem.file.parent_path() / "generators/generators.yaml")) return "";
  return "Add it to generators.yaml too, as BAPCtools removes the tests that are not listed there.";
}

fs::path save_test(const fs::path& folder, const std::string& input, const std::string* answer) {
  return save_file(folder, "", input, ".in", answer);
}

fs::path save_test(const Problem& problem, const std::string& input, const std::string* answer,
                   const std::optional<input::Recipe>& recipe) {
  constexpr Size kMaxWrittenOutSize = kib(64);
  require_room_for_tests(problem);
  const fs::path folder = folder_for_saved_tests(problem);
  if (problem.format == Format::judge && problem.can_judge_any_input()) {
    if (recipe && input.size() > kMaxWrittenOutSize.bytes)
      return save_file(folder, "", recipe_text(*recipe), kRecipeExtension, nullptr);
    return save_test(folder, input, nullptr);
  }
  if (answer == nullptr)
    throw UserError("the input is not saved, as the problem has no 'reference' to work out its answer");
  if (problem.conventions.tests_are_final) problem.package->require_inside(folder);
  return save_file(folder, problem.saved_test_prefix, input, ".in", answer);
}

}  // namespace judge
