#include "judge/exchange/test_files.h"

#include <fmt/core.h>

#include <set>

#include "judge/core/formats/test_names.h"
#include "judge/core/prepare/prepare.h"
#include "judge/core/problem/recipe.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

// The ledger is a file in the output folder that records what `judge gen` wrote there. Each line is the hash
// of one file's name and contents.
constexpr const char* kLedger = ".judge-gen";
constexpr Size kMaxFileSize = gib(1);

std::string fingerprint(const fs::path& file, std::string_view contents) {
  return hash_of({file.filename().native(), contents});
}

// Returns the fingerprint of the file that is now at this path, or an empty string if there is none. A link
// gets a value that no ledger has, so that it is never replaced.
std::string existing_fingerprint(const fs::path& file) {
  if (!entry_exists(file)) return "";
  if (fs::is_symlink(file)) return "link";
  return fingerprint(file, read_file(file, kMaxFileSize));
}

std::set<std::string> read_ledger(const fs::path& folder) {
  if (!entry_exists(folder / kLedger)) return {};
  const std::string text = read_file(folder / kLedger, kMaxFileSize);
  const std::vector<std::string_view> lines = split_lines(text);
  return {lines.begin(), lines.end()};
}

// Saves a test's file, and its answer unless `answer` is null. The file is named after a hash of its
// contents, so saving a test twice keeps one copy. If the name is taken by another test, more of the hash is
// used.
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

// Returns whether saved tests go into the package's data/. That is so only for a pass-fail ICPC package. In a
// scoring package, one more test there would change what each test is worth.
bool saves_into_data_folder(const Problem& problem) {
  return problem.format == Format::icpc && !problem.groups.front().nesting;
}

fs::path folder_for_saved_tests(const Problem& problem) {
  const fs::path top = problem.file.parent_path();
  if (saves_into_data_folder(problem)) {
    // The test joins the last group, which usually has the widest bounds, and whose settings the search for
    // the test used.
    const bool has_secret_tests = !problem.tests.empty() && !problem.tests.back().is_example;
    return top / "data" / (has_secret_tests ? fs::path(problem.tests.back().name).parent_path() : "secret");
  }
  if (problem.conventions.tests_are_final) return top / kSavedTestsFolder;
  if (problem.format != Format::plain || problem.tests.empty()) return top / "tests";
  // In a plain folder, the test goes beside the first test, unless inputs and answers are kept in separate
  // folders.
  const auto& first = std::get<StoredTest>(problem.tests.front().source);
  const bool side_by_side = first.input.parent_path() == first.answer.value().parent_path();
  return side_by_side ? first.input.parent_path() : top;
}

// Returns the problem with all tests but its examples replaced by `count` generated tests, in a group called
// "fresh".
Problem with_fresh_tests(Problem problem, size_t count) {
  if (!problem.input || (!problem.can_judge_any_input() && !problem.file.empty()) ||
      problem.conventions.tests_are_final)
    throw UserError({problem.file}, "fresh tests need the problem's 'input' and 'reference'");
  std::erase_if(problem.tests,
                [&](const PlannedTest& test) { return problem.groups[test.group].name != kExampleGroup; });
  const auto no_narrowing = std::make_shared<const input::Narrowing>();
  for (size_t index = 0; index < count; ++index)
    problem.add_test("fresh", GeneratedTest{.narrowing = no_narrowing,
                                            .style = input::planned_style(index, count, problem.generation),
                                            .later_tests = count - index - 1});
  return problem;
}

}  // namespace

std::vector<WrittenPair> write_test_files(Evaluator& evaluator, const Problem& problem,
                                          const GenOptions& options) {
  const Strings patterns = options.count ? Strings{"fresh"} : options.test_patterns;
  const PreparedProblem prepared =
      prepare(evaluator, options.count ? with_fresh_tests(problem, *options.count) : problem,
              {.purpose = Purpose::writing, .test_patterns = patterns, .seed = options.seed});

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

  // Every file is checked before any is written. Files that are already up to date are dropped from `files`.
  std::set<std::string> ledger = read_ledger(options.folder);
  for (auto entry = files.begin(); entry != files.end();) {
    const fs::path& path = entry->first;
    const std::string new_hash = fingerprint(path, entry->second->text());
    const std::string existing_hash = existing_fingerprint(path);
    if (!existing_hash.empty() && existing_hash != new_hash && !ledger.contains(existing_hash)) {
      throw UserError({path},
                      "judge gen did not write this file, or it was changed since; move it, or choose "
                      "another --out. Nothing was written");
    }
    if (existing_hash == new_hash) {
      entry = files.erase(entry);
    } else {
      ledger.insert(new_hash);
      ++entry;
    }
  }
  create_folder(options.folder);
  // The ledger is written first, so that an interrupted run can be repeated and still recognises its files.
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

void require_tests_can_be_saved(const Problem& problem) {
  if (const std::optional<std::string> reason = why_tests_cannot_be_saved(problem))
    throw UserError({problem.file}, *reason);
}

std::string advice_on_saved_test(const Problem& problem) {
  if (!problem.conventions.tests_are_final) return "";
  if (!saves_into_data_folder(problem))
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
  require_tests_can_be_saved(problem);
  const fs::path folder = folder_for_saved_tests(problem);
  if (problem.format == Format::judge && problem.can_judge_any_input()) {
    if (recipe && input.size() > kMaxWrittenOutSize.bytes)
      return save_file(folder, "", recipe_text(*recipe), kRecipeExtension, nullptr);
    return save_test(folder, input, nullptr);
  }
  if (answer == nullptr)
    throw UserError("the input is not saved, as the problem has no 'reference' to compute its answer");
  if (problem.conventions.tests_are_final) problem.package->require_inside(folder);
  return save_file(folder, problem.saved_test_prefix, input, ".in", answer);
}

fs::path save_unverified_test(const Problem& problem, const std::string& input, const std::string* answer,
                              const fs::path& top) {
  require_tests_can_be_saved(problem);
  fs::path folder = problem.file.empty() ? top / "tests" : folder_for_saved_tests(problem);
  const bool is_package = problem.package && problem.format != Format::plain;
  if (is_package || problem.reference)
    folder = problem.file.parent_path() / (is_package ? "judge/unverified" : "unverified");
  if (is_package) problem.package->require_inside(folder);
  if (answer == nullptr && !problem.file.empty())
    throw UserError("the input is not saved, as no reference has answered it");
  return save_file(folder, problem.saved_test_prefix + kUnverifiedPrefix, input, ".in", answer);
}

}  // namespace judge
