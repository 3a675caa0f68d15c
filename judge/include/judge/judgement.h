#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/usage.h"
#include "judge/verdict.h"

namespace judge {

// A few lines of a text, each cut to a readable width. They are raw bytes, not yet printable.
struct Excerpt {
  std::vector<std::string> lines;
  size_t first_line = 1;
  size_t total_lines = 0;
  std::optional<size_t> marked_line;
  std::optional<size_t> marked_byte;  // in that line as it is here, counting from 0
};

// What to show of a failed test.
struct Evidence {
  Excerpt input;
  Excerpt expected;
  Excerpt output;
  Excerpt diagnostics;
  std::optional<Excerpt> transcript;  // of an interactive test
  // Set in what a contestant is shown, where the test's input or answer is not for them to see.
  bool hides_input = false;
  bool hides_answer = false;
};

struct TestResult {
  std::string name;
  Verdict verdict = Verdict::skipped;
  std::string message;
  Usage usage;
  double credit = 0;               // the share of its points that it earns
  std::optional<double> points;    // where tests have their own, and the checker scores them
  std::string remarks;             // all that a package's checker had to say
  bool rerun = false;              // it came near the time limit, and was run again with nothing beside it
  bool only_case_differs = false;  // the output is wrong, but would be right if letter case were ignored
  std::shared_ptr<const Evidence> evidence;
  std::string output_hash;  // of a wrong answer
  // In full, where they are asked for.
  std::optional<std::string> diagnostics;
  std::optional<std::string> output;
  std::string team_message;  // what a package's checker had to say to the contestant
  // Where it is stored.
  std::string key;     // of all that it depends on, but for the solution
  std::string worker;  // that timed it

  // Whether a busy machine could have decided the verdict.
  [[nodiscard]] bool is_near(Duration time_limit) const {
    return (verdict == Verdict::accepted || verdict == Verdict::time_limit) &&
           usage.cpu * 10 >= time_limit * 9;
  }
};

struct GroupScore {
  std::string name;
  size_t tests = 0;
  size_t passed = 0;
  double score = 0;
  double max_score = 0;
};

// What judging a solution found.
struct Judgement {
  std::string solution;
  std::string language;
  bool as_class = false;
  bool looks_like_class = false;
  Verdict verdict = Verdict::judge_error;
  std::string message;
  bool compiler_was_stopped = false;  // so a compile error may be due to the machine
  std::vector<std::string> hints;     // of its build, on why it might fail
  std::string too_deep_on;            // a test that it passes, and would not with the stock recursion limit
  std::vector<TestResult> tests;
  std::string warnings;  // of the compiler, on the user's own solution
  // Its runs on inputs that have no answer. One that ends well is `skipped`.
  std::vector<TestResult> unjudged;

  // These follow from the rest, as do the verdict and message of a solution that ran. See summarize().
  std::optional<double> score;  // none for a judge error
  double max_score = 0;         // infinite if there is no bound
  std::vector<GroupScore> groups;
  std::vector<GroupScore> subtasks;  // the groups whose scores add up to the score; empty if none do
  std::vector<std::string>
      notes;  // the hints, if they may explain how it failed, and a word on its recursion

  // Where it is stored.
  std::string sources_key;
  std::string toolchain_key;
  std::string worker;                          // that compiled it last
  std::map<std::string, std::string> listing;  // the sources, to show

  // Null if no test failed.
  [[nodiscard]] const TestResult* first_failure() const {
    for (const TestResult& test : tests) {
      if (is_failure(test.verdict)) return &test;
    }
    return nullptr;
  }
};

// An input on which a solution fails.
struct FailingInput {
  std::string input;
  std::string expected;
  std::string output;
  TestResult result;
  bool has_answer = true;  // false if the reference gave none, so that only a crash or a limit could be seen
};

}  // namespace judge
