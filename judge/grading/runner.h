#pragma once

#include <list>
#include <memory>

#include "judge/grading/verdict.h"
#include "judge/problem/problem.h"
#include "judge/toolchain/program.h"

namespace judge {

// One run of a solver, judged on everything but whether its output is right.
struct Execution {
  Verdict verdict = Verdict::accepted;
  std::string message;
  Outcome outcome;  // a method's result is in it as text
};

// What a solver is given.
struct Stimulus {
  std::string input;
  std::string arguments;  // the same for a driver, if the problem has a function
};

// One worker's sandboxes, one for each of the programs it ran last. For one thread at a time.
class Runner {
 public:
  Runner(const Isolation& isolation, const Workspace& workspace)
      : isolation_(&isolation), workspace_(&workspace) {}

  Execution execute(const std::shared_ptr<const Program>& program, const Limits& limits,
                    const Stimulus& stimulus, const Words& arguments = {});

 private:
  struct Seat {
    std::shared_ptr<const Program> program;
    Request request;
    std::unique_ptr<Sandbox> sandbox;
  };

  Seat& seat_for(const std::shared_ptr<const Program>& program, const Limits& limits);

  const Isolation* isolation_;
  const Workspace* workspace_;
  std::list<Seat> seats_;  // the most recently used first
};

// What a solution runs under, and the wider limits of the problem's own solvers.
Limits solution_limits(ProblemLimits limits, bool sanitized = false);
Limits reference_limits(const ProblemLimits& limits);

}  // namespace judge
