#include <fmt/core.h>

#include <cmath>

#include "judge/evaluator/tree_standing.h"
#include "judge/support/parallel.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"
#include "judge/validate/checks.h"

namespace judge {
namespace {

std::string contents_of(const fs::path& file) { return read_file(file, input::kLargestInput); }

// What is wrong, if anything is.
std::optional<std::string> try_self_test(const Kit& kit, size_t worker, const SelfTest& test) {
  // Its line ends may be the very thing that makes a file invalid.
  const auto load = [&](const fs::path& file) {
    return test.valid ? decode_unless_binary(contents_of(file)) : contents_of(file);
  };
  if (test.output.empty()) {
    const std::optional<std::string> objection =
        kit.objection(worker, {load(test.input), "", test.settings.get()});
    if (objection.has_value() != test.valid) return std::nullopt;
    return objection ? "should be valid, but " + *objection
                     : "should be invalid, but no validator rejects it";
  }
  const Stimulus stimulus{decode_unless_binary(contents_of(test.input)), "", test.settings.get()};
  const Judgement judgement =
      kit.check(worker, stimulus, decode_unless_binary(contents_of(test.answer)), load(test.output));
  if (judgement.accepted == test.valid) return std::nullopt;
  return test.valid ? "should be accepted, but the checker says: " + judgement.message
                    : "should be rejected, but the checker accepts it";
}

void check_ranges(const Problem& problem, Check& check) {
  if (!problem.groups.front().nesting || !problem.has_scores) return;
  std::vector<const PlannedTest*> tests;
  tests.reserve(problem.tests.size());
  for (const PlannedTest& test : problem.tests) tests.push_back(&test);
  const std::vector<double> best = TreeStanding(problem, tests).scores(true);
  for (size_t index = 0; index < best.size(); ++index) {
    const Group& group = problem.groups[index];
    const double most = group.nesting->declared_most.value_or(best[index]);
    if (std::isfinite(best[index]) && best[index] > most)
      check.warn(
          fmt::format("data/{} can score {:g}, but its 'range' ends at {:g}", group.name, best[index], most),
          "");
  }
}

}  // namespace

void check_package(Subject& subject, Check& check) {
  const Problem& problem = subject.problem;
  constexpr std::array<std::string_view, 4> kFormats{"a problem file", "an ICPC package", "a Polygon package",
                                                     "a folder of tests"};
  check.summary = kFormats.at(static_cast<size_t>(problem.format));
  if (problem.time_rule && problem.time_rule->applied)
    check.summary += "; the time limit is derived from its solutions";
  if (problem.reference_is_borrowed)
    check.summary +=
        fmt::format("; {} stands in for a reference",
                    problem.reference->path.lexically_relative(problem.file.parent_path()).native());
  for (const Words* notices : {&problem.notices, &problem.skipped_checks}) {
    for (const std::string& notice : *notices) check.warn(notice, "");
  }
  check_ranges(problem, check);
  if (!problem.obstacle.empty())
    check.error(problem.obstacle, "Until that changes, no solution can be judged.");
}

void check_self_tests(Subject& subject, Check& check) {
  const Kit& kit = subject.kit;
  const std::vector<SelfTest>& tests = subject.problem.self_tests;
  std::vector<std::optional<Finding>> findings(tests.size());
  std::atomic<size_t> passed = 0;
  parallel_for(subject.engine.jobs(), tests.size(), [&](size_t worker, size_t index) {
    const SelfTest& test = tests[index];
    subject.engine.progress("testing the validators", index, tests.size());
    std::optional<std::string> fault;
    try {
      fault = try_self_test(kit, worker, test);
    } catch (const JudgeError& error) {
      fault = fmt::format("cannot be judged: {}", error.what());
    }
    const bool lacks_validators = kit.validators.size() < subject.problem.validators.size();
    if (test.output.empty() ? lacks_validators && fault && !test.valid
                            : subject.problem.interactor && kit.checkers.empty()) {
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
                              counted(tests.size(), "test"));
}

}  // namespace judge
