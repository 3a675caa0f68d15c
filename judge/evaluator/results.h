#pragma once

#include <memory>

#include "judge/evaluator/excerpt.h"
#include "judge/evaluator/standing.h"
#include "judge/problem/verdict.h"
#include "judge/sandbox/limits.h"

namespace judge {

// What to show of a failed test.
struct Evidence {
  Excerpt input;
  Excerpt expected;
  Excerpt output;
  Excerpt diagnostics;
  std::optional<Excerpt> transcript;  // of an interactive test
};

struct TestResult {
  std::string name;
  Verdict verdict = Verdict::skipped;
  std::string message;
  Usage usage;
  double credit = 0;             // the share of its points that it earns
  std::optional<double> points;  // where tests have their own, and the checker scores them
  std::string remarks;           // all that a package's checker had to say
  bool rerun = false;            // it came near the time limit, and was run again with nothing beside it
  std::shared_ptr<const Evidence> evidence;

  // Whether a busy machine could have decided the verdict.
  [[nodiscard]] bool is_near(Duration time_limit) const {
    return (verdict == Verdict::accepted || verdict == Verdict::time_limit) &&
           usage.cpu * 10 >= time_limit * 9;
  }
};

struct SolutionResult {
  std::string solution;
  std::string language;
  bool as_class = false;
  Verdict verdict = Verdict::judge_error;
  std::optional<double> score;  // none for a judge error
  double max_score = 0;         // infinite if there is no bound
  std::string message;
  std::vector<std::string> notes;  // likely causes of a failure
  std::vector<GroupScore> groups;
  std::vector<TestResult> tests;

  // Null if no test failed.
  [[nodiscard]] const TestResult* first_failure() const {
    for (const TestResult& test : tests) {
      if (is_failure(test.verdict)) return &test;
    }
    return nullptr;
  }
};

}  // namespace judge
