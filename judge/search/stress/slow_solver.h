#pragma once

#include <mutex>

#include "judge/core/evaluator/problem_program.h"

namespace judge {

// Runs a solver that may be too slow for large inputs, such as a brute force given as --reference. It learns
// from each time-out, and does not run the solver on inputs of that size again. It is thread-safe.
class SlowSolver {
 public:
  // `timeout` applies to the first run. It halves after each time-out, so that little of the search is
  // wasted. Until the solver has answered any input, it doubles instead, since the solver may just be slow to
  // start.
  SlowSolver(const ProblemProgram& program, Duration timeout) : program_(program), timeout_(timeout) {}

  // Returns the solver's output, or nothing if the input is too large for it. Throws JudgeError if the solver
  // crashes, or has answered nothing even within its full limits. `input_name` is for that error's message.
  std::optional<Blob> answer(const TestInput& input, std::string_view input_name);

  // Describes the shortest input that timed out, for a message. That is the input itself if it is one short
  // line, and otherwise its size.
  [[nodiscard]] std::optional<std::string> shortest_timed_out_input() const;

 private:
  // The two things that make a solver slow: the number of words in the input, and the largest number or
  // longest word among them.
  struct InputSize {
    size_t words = 0;
    double largest = 1;
  };
  struct TimeOut {
    InputSize size;
    Duration waited;
    size_t bytes;
    std::string shown;
  };

  static InputSize size_of(std::string_view text);
  [[nodiscard]] bool is_too_large(InputSize size) const;

  const ProblemProgram& program_;
  mutable std::mutex mutex_;
  Duration timeout_;
  std::optional<Duration> fastest_;
  // The sizes of the answered inputs, without those that another answered input exceeds in both measures.
  std::vector<InputSize> answered_;
  std::vector<TimeOut> time_outs_;
};

}  // namespace judge
