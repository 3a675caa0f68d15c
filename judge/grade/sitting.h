#pragma once

// Judging one submission on one core, while other cores judge others.

#include <mutex>
#include <shared_mutex>

#include "judge/evaluator/test_set.h"
#include "judge/grade/paper.h"

namespace judge {

// Lets any number of threads work side by side, or one alone. One that wants to be alone waits only for what
// is under way.
class Cores {
 public:
  [[nodiscard]] std::shared_lock<std::shared_mutex> share() {
    const std::scoped_lock turn(turnstile_);
    return std::shared_lock(cores_);
  }
  [[nodiscard]] std::unique_lock<std::shared_mutex> take_all() {
    const std::scoped_lock turn(turnstile_);
    return std::unique_lock(cores_);
  }

 private:
  std::mutex turnstile_;
  std::shared_mutex cores_;
};

// What a submission is judged against.
struct Venue {
  const Kit& kit;
  const std::vector<Test>& tests;
  ProblemLimits limits;
};

// Where it is judged.
struct Seat {
  Cores& cores;
  size_t worker;
  std::string machine;
};

// Compiles, and runs every test of the task. Throws JudgeError or MissingToolchain if it cannot compile for
// a reason that is not the submission's.
Record sit(const Venue& venue, const Seat& seat, Task task);

}  // namespace judge
