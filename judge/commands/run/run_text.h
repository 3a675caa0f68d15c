#pragma once

#include "judge/render/judgement_text.h"

namespace judge {

// The text for one solution after another, in pieces, as their results come in.
class SolutionText {
 public:
  explicit SolutionText(const Paint& paint) : paint_(paint) {}

  // These two only for a solution that is run. Skipped tests are held back, to share a line.
  std::string start(const Judgement& result);
  std::string add(const TestResult& test);
  // Its first failure and its summary. `command` repeats the run, as a shell needs it. If the
  // test `first` has failed, that is the failure shown.
  std::string finish(const Judgement& result, const std::string& command, const std::string& first = "");

 private:
  std::string take_skipped();

  Paint paint_;
  bool started_ = false;
  size_t width_ = 0;
  std::vector<std::string> skipped_;
};

// How a run on an input without an answer ended, in a line.
std::string render_ending(const TestResult& run, const Paint& paint);

// A line for each solution.
std::string render_overview(const std::vector<Judgement>& results, const Paint& paint);

}  // namespace judge
