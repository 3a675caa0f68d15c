#pragma once

#include <mutex>

#include "judge/core/evaluator/problem_program.h"

namespace judge {

// A solver that may be too slow for some inputs. It learns which, and is spared those. Safe for several
// cores.
class SlowSolver {
 public:
  // It gets half as long after each input that is too much; or twice as long, until it has answered one.
  SlowSolver(const ProblemProgram& program, Duration timeout) : program_(program), timeout_(timeout) {}

  // Empty if the input is too much. Throws JudgeError if it fails in another way, or at its own limit.
  std::optional<Blob> answer(const TestInput& input, std::string_view occasion);

  // The shortest input that was too much: itself if it is one short line, or else its size.
  [[nodiscard]] std::optional<std::string> shortest_timed_out_input() const;

 private:
  // What makes a solver slow is the number of values, or else the size of one: a number, or a word's length.
  struct Bulk {
    size_t words = 0;
    double largest = 1;
  };
  struct Failure {
    Bulk bulk;
    Duration waited;
    size_t bytes;
    std::string shown;
  };

  static Bulk bulk_of(std::string_view text);
  [[nodiscard]] bool is_too_much(Bulk bulk) const;

  const ProblemProgram& program_;
  mutable std::mutex mutex_;
  Duration timeout_;
  std::optional<Duration> fastest_;
  std::vector<Bulk> answered_;  // those that no other exceeds in both ways
  std::vector<Failure> failures_;
};

}  // namespace judge
