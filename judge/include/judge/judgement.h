#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "judge/usage.h"
#include "judge/verdict.h"

namespace judge {

// A few lines of a text, each cut to a readable width. The lines are raw bytes, and have to be escaped before
// they are printed.
struct Excerpt {
  std::vector<std::string> lines;
  size_t first_line = 1;
  size_t total_lines = 0;
  // The number of the line that holds the first difference, if the excerpt marks one.
  std::optional<size_t> marked_line;
  // The offset of the difference within the marked line as it appears in `lines`, counting from 0.
  std::optional<size_t> marked_byte;
};

// The excerpts to show for a failed test. `diagnostics` is the solution's standard error.
struct Evidence {
  Excerpt input;
  Excerpt expected;
  Excerpt output;
  Excerpt diagnostics;
  // The end of the conversation, for an interactive test.
  std::optional<Excerpt> transcript;
  // These flags are set in the copy that a contestant is shown, if the contestant may not see the test's
  // input or answer.
  bool hides_input = false;
  bool hides_answer = false;
};

// The result of running a solution on one test.
struct TestResult {
  std::string name;
  Verdict verdict = Verdict::skipped;
  std::string message;
  Usage usage;
  // The share of the test's points that the solution earned, from 0 to 1.
  double credit = 0;
  // The points that the checker awarded, in a problem whose tests carry points.
  std::optional<double> points;
  // The full message for the jury from a package's checker (judgemessage.txt).
  std::string remarks;
  // Whether the test came near the time limit, and was run again with the other cores idle.
  bool rerun = false;
  // Whether the output is wrong but would be right if letter case were ignored.
  bool only_case_differs = false;
  std::shared_ptr<const Evidence> evidence;
  // A short hash of the output, for a wrong answer. Equal hashes show that solutions gave the same wrong
  // output.
  std::string output_hash;
  // The solution's whole standard error and whole output, if the job asked for them.
  std::optional<std::string> diagnostics;
  std::optional<std::string> output;
  // The message for the contestant from a package's checker (teammessage.txt).
  std::string team_message;
  // For a stored result, a hash of everything that the result depends on except the solution.
  std::string key;
  // For a stored result, the name of the machine that ran the test.
  std::string worker;

  // Returns whether the CPU time is at least 90% of the limit, so that a busy machine could have decided the
  // verdict.
  [[nodiscard]] bool is_near(Duration time_limit) const {
    return (verdict == Verdict::accepted || verdict == Verdict::time_limit) &&
           usage.cpu * 10 >= time_limit * 9;
  }
};

// A solution's score in one group of tests.
struct GroupScore {
  std::string name;
  size_t tests = 0;
  size_t passed = 0;
  double score = 0;
  double max_score = 0;
};

// The result of judging one solution on one problem.
struct Judgement {
  std::string solution;
  std::string language;
  // Whether the solution was built as a class whose method the judge's driver calls.
  bool as_class = false;
  // Whether the source appears to be such a class, even if it was built as an ordinary program in the end.
  bool looks_like_class = false;
  Verdict verdict = Verdict::judge_error;
  std::string message;
  // Whether the compiler was stopped at a limit, in which case a compile error may be due to the machine.
  bool compiler_was_stopped = false;
  // Likely causes of a failure that were noticed when the solution was built.
  std::vector<std::string> hints;
  // The name of a test that the solution passes only because Python's recursion limit is lifted, or empty.
  std::string too_deep_on;
  std::vector<TestResult> tests;
  // The compiler's warnings. They are kept only for the user's solution.
  std::string warnings;
  // The solution's runs on inputs that have no answer. A run that ends normally has the verdict `skipped`.
  std::vector<TestResult> unjudged;

  // The members from `score` to `notes` are computed from the results of the tests, as are the verdict and
  // the message of a solution that compiled. After a judge error there is no score.
  std::optional<double> score;
  // The highest possible score, which is infinite if there is no bound.
  double max_score = 0;
  std::vector<GroupScore> groups;
  // The groups whose scores add up to `score`. The list is empty if there are no such groups.
  std::vector<GroupScore> subtasks;
  // Notes for the user: the `hints`, if they may explain the failure, and a warning about deep recursion.
  std::vector<std::string> notes;

  // For the result store, hashes of the solution's sources and of the toolchain that built them.
  std::string sources_key;
  std::string toolchain_key;
  // The name of the machine that last compiled the solution.
  std::string worker;
  // The text of the solution's files by name, for display in reports.
  std::map<std::string, std::string> listing;

  // Returns the first test that failed, or null if none did.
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
  // This is false if the reference gave no answer, so that only a crash or an exceeded limit could be
  // detected.
  bool has_answer = true;
};

}  // namespace judge
