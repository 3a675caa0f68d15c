// The checks `package`, `self-tests` and `hashes`, which apply only to packages in other judges' formats.

#include <fmt/core.h>

#include <cmath>

#include "judge/commands/validate/checks.h"
#include "judge/core/prepare/input_maker.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// Runs one of a package's tests of its own validators or checker. Returns what went wrong, or nothing if the
// test passes.
std::optional<std::string> try_self_test(const Validation& validation, const SelfTest& test) {
  // A file that should be invalid is used byte for byte, since its line endings may be what makes it invalid.
  const auto load = [&](const TestFile& file) {
    return test.valid ? decode_unless_binary(file.contents()) : file.contents();
  };
  if (!test.output.exists()) {
    const std::optional<std::string> error_message =
        validation.prepared.validation_error(input_with(load(test.input), test.settings.get()));
    if (error_message.has_value() != test.valid) return std::nullopt;
    return error_message ? "should be valid, but " + *error_message
                         : "should be invalid, but no validator rejects it";
  }
  const TestInput input = input_with(decode_unless_binary(test.input.contents()), test.settings.get());
  const CheckerResult checked =
      validation.prepared.check(input, decode_unless_binary(test.answer.contents()), load(test.output));
  if (checked.accepted == test.valid) return std::nullopt;
  return test.valid ? "should be accepted, but the checker says: " + checked.message
                    : "should be rejected, but the checker accepts it";
}

// Warns about each group of an ICPC package that can score more than its declared `range` allows.
void check_ranges(const Problem& problem, Check& check) {
  if (!problem.groups.front().nesting || problem.group_grader) return;
  std::vector<TestCase> tests;
  tests.reserve(problem.tests.size());
  for (const PlannedTest& test : problem.tests)
    tests.push_back({.group = test.group, .settings = test.settings});
  const std::vector<double> best = Scorer(problem, tests).best_scores();
  for (size_t index = 0; index < best.size(); ++index) {
    const Group& group = problem.groups[index];
    const double declared_max = group.nesting->declared_max.value_or(best[index]);
    if (std::isfinite(best[index]) && best[index] > declared_max)
      check.warn(fmt::format("data/{} can score {:g}, but its 'range' ends at {:g}", group.name, best[index],
                             declared_max),
                 "");
  }
}

}  // namespace

void check_package(Validation& validation, Check& check) {
  const Problem& problem = validation.problem;
  constexpr std::array<std::string_view, 6> kFormats{"a problem file",    "an ICPC package",
                                                     "a Polygon package", "a folder of tests",
                                                     "a CMS task",        "a Library Checker problem"};
  check.summary = kFormats.at(static_cast<size_t>(problem.format));
  if (problem.has_derived_limit()) check.summary += "; the time limit is derived from its solutions";
  if (problem.reference_is_accepted_solution)
    check.summary +=
        fmt::format("; {} stands in for a reference",
                    problem.reference->path.lexically_relative(problem.file.parent_path()).native());
  for (const Strings* notices : {&problem.notices, &problem.skipped_checks}) {
    for (const std::string& notice : *notices) check.warn(notice, "");
  }
  for (const std::string& fault : problem.validation_errors) check.error(fault, "");
  check_ranges(problem, check);
  if (!problem.unsupported_reason.empty())
    check.error(problem.unsupported_reason, "Until that changes, no solution can be judged.");
}

void check_self_tests(Validation& validation, Check& check) {
  const ProblemPrograms& programs = validation.programs;
  const std::vector<SelfTest>& tests = validation.problem.self_tests;
  std::vector<std::optional<Finding>> findings(tests.size());
  std::atomic<size_t> passed = 0;
  validation.evaluator.for_each("testing the validators", tests.size(), [&](size_t index) {
    const SelfTest& test = tests[index];
    std::optional<std::string> fault;
    try {
      fault = try_self_test(validation, test);
    } catch (const JudgeError& error) {
      fault = fmt::format("cannot be judged: {}", error.what());
    }
    const bool lacks_validators = programs.validators.size() < validation.problem.validators.size();
    // An invalid input may be meant for a validator that could not be built, and an interactor cannot check a
    // stored output.
    const bool is_input_test = !test.output.exists();
    const bool cannot_be_tried =
        is_input_test ? lacks_validators && fault && !test.valid
                      : validation.problem.interactor() != nullptr && programs.checkers.empty();
    if (cannot_be_tried) {
      findings[index] = {Severity::warning,
                         test.name + " is skipped: the program that it is for cannot be run on it"};
    } else if (fault) {
      findings[index] = {Severity::error, test.name + " " + *fault,
                         "Correct the program, or this test of it."};
    } else {
      ++passed;
    }
  });
  for (std::optional<Finding>& finding : findings) {
    if (finding) check.findings.push_back(std::move(*finding));
  }
  check.summary = fmt::format("{} of {} of the validators and the checker as expected", passed.load(),
                              pluralize(tests.size(), "test"));
}

void check_hashes(Validation& validation, Check& check) {
  std::vector<Strings> differing(validation.tests.size());
  std::atomic<size_t> compared = 0;
  validation.evaluator.for_each("hashing the tests", differing.size(), [&](size_t index) {
    const TestCase& test = validation.tests[index];
    for (const auto& [side, data, stated] : {std::tuple("input", &test.input, test.plan->sha256.first),
                                             {"answer", &test.answer, test.plan->sha256.second}}) {
      if (stated.empty()) continue;
      ++compared;
      if (sha256_hex_of(data->blob()) != stated) differing[index].emplace_back(side);
    }
  });
  size_t matching = compared;
  for (size_t index = 0; index < differing.size(); ++index) {
    matching -= differing[index].size();
    if (!differing[index].empty())
      check.error(fmt::format("hash.json has another hash for the {} of {}",
                              join(differing[index], " and the "), validation.tests[index].name),
                  "If a program was changed on purpose, renew hash.json.");
  }
  check.summary = fmt::format("{} of {} as in hash.json", matching, pluralize(compared, "file"));
}

}  // namespace judge
