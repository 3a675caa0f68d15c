#pragma once

#include "judge/render/judgement_text.h"

namespace judge {

// Formats the results of `judge run` for one solution after another. Each method returns the next piece of
// text, so that results can be printed as they arrive.
class SolutionText {
 public:
  explicit SolutionText(const Paint& paint) : paint_(paint) {}

  // Returns the title and the table's heading. start() and add() are called only for a solution that is run.
  std::string start(const Judgement& result);
  // Returns the table's row for a test. Consecutive skipped tests are held back, so that they can share one
  // row.
  std::string add(const TestResult& test);
  // Returns the details of the solution's first failure, and its summary. `command` is a shell command that
  // repeats the run. If the test named `preferred_failure` has failed, its failure is shown instead of the
  // first.
  std::string finish(const Judgement& result, const std::string& command,
                     const std::string& preferred_failure = "");

 private:
  std::string take_skipped();

  Paint paint_;
  bool started_ = false;
  // The width of the column of test names.
  size_t width_ = 0;
  std::vector<std::string> skipped_;
};

// Says in one line how a run on an input without an answer ended.
std::string render_ending(const TestResult& run, const Paint& paint);

// Returns a summary table with a line for each solution.
std::string render_overview(const std::vector<Judgement>& results, const Paint& paint);

}  // namespace judge
