#pragma once

#include "judge/evaluator/judgement.h"
#include "judge/report/terminal.h"

namespace judge {

// The text for one solution after another, in pieces, as their results come in.
class SolutionText {
 public:
  explicit SolutionText(const Paint& paint) : paint_(paint) {}

  // These two only for a solution that is run. Skipped tests are held back, to share a line.
  std::string start(const Judgement& result);
  std::string add(const TestResult& test);
  // Its first failure and its summary. `command` repeats the run, as a shell needs it.
  std::string finish(const Judgement& result, const std::string& command);

 private:
  std::string take_skipped();

  Paint paint_;
  bool started_ = false;
  size_t width_ = 0;
  std::vector<std::string> skipped_;
};

// A line for each solution.
std::string render_overview(const std::vector<Judgement>& results, const Paint& paint);

std::string score_text(double score);
// "30/100", or "30" if there is no bound.
std::string out_of(double score, double most);

// A compiler's or the judge's message, indented and cut to a readable length.
std::string render_message(std::string_view message);

std::string render_evidence(const Evidence& evidence, bool as_class, const Paint& paint);

}  // namespace judge
