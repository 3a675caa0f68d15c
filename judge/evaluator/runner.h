#pragma once

#include <list>
#include <memory>

#include "judge/problem/problem.h"
#include "judge/problem/verdict.h"
#include "judge/sandbox/fork_server.h"
#include "judge/toolchain/program.h"

namespace judge {

// A folder in the scratch folder, whose files are brought back after a run that was given files.
constexpr const char* kFeedbackFolder = "feedback/";

// A program and how to start it.
struct Call {
  std::shared_ptr<const Program> program;
  Limits limits;
  bool may_fork = false;
  Words arguments;
  FileSet files;            // put in its scratch folder
  std::string output_file;  // there, that counts as its output; empty for standard output
};

// One run, judged on everything but whether its output is right.
struct Execution {
  Verdict verdict = Verdict::accepted;
  std::string message;
  Outcome outcome;  // a method's result is in it as text
  FileSet feedback;
};

// What a solver is given.
struct Stimulus {
  std::string input;
  std::string arguments;  // the same for a driver, if the problem has a function
  const TestSettings* settings = nullptr;
  FileSet feedback;  // for the checker: what it left after the pass before
};

// A solver's call with the arguments and files that the test gives it.
Call with_settings(Call call, const Stimulus& stimulus);

// One worker's sandboxes, one for each of the programs it ran last. For one thread at a time.
class Runner {
 public:
  Runner(const Isolation& isolation, const Workspace& workspace)
      : isolation_(&isolation), workspace_(&workspace) {}

  // Always from a cold start, so with all its diagnostics, in which a checker may give its verdict.
  Execution execute(const Call& call, std::string_view input);
  Execution solve(const Call& call, const Stimulus& stimulus);

  // Starts a program on these descriptors. The sandbox stays valid while up to three others are started.
  Sandbox& start(const Call& call, int input, int output);

 private:
  friend class WarmStarts;

  struct Seat {
    std::shared_ptr<const Program> program;
    bool may_fork;
    Request request;
    std::unique_ptr<Sandbox> sandbox;
    std::unique_ptr<ForkServer> server;
    bool trusts_server = false;
    size_t warm_mishaps = 0;  // runs that went well only from a cold start
  };

  std::pair<Sandbox*, Request> prepare(const Call& call);
  Execution run(const Call& call, std::string_view input, bool may_start_warm);
  // For the seat that was just prepared. Null if the run is to start cold.
  ForkServer* server_for(const Call& call);

  const Isolation* isolation_;
  const Workspace* workspace_;
  std::list<Seat> seats_;  // the most recently used first
  bool may_start_warm_ = false;
  size_t warm_runs_ = 0;
};

// While this lives, `solve` forks a program from a warm interpreter where it can. That is faster, but not
// quite the same as a new process, so what such runs find has to be confirmed without it.
class WarmStarts {
 public:
  explicit WarmStarts(Runner& runner) : runner_(runner) {
    runner_.may_start_warm_ = true;
    runner_.warm_runs_ = 0;
  }
  WarmStarts(const WarmStarts&) = delete;
  WarmStarts& operator=(const WarmStarts&) = delete;
  ~WarmStarts() { runner_.may_start_warm_ = false; }

  [[nodiscard]] bool were_used() const { return runner_.warm_runs_ > 0; }

 private:
  Runner& runner_;
};

// Judges a run that has just ended in this sandbox.
Execution conclude(const Call& call, const Sandbox& sandbox, Outcome outcome);

// What a solution runs under, and the wider limits of the problem's own programs.
Limits solution_limits(ProblemLimits limits, bool sanitized = false);
Limits reference_limits(const ProblemLimits& limits);

}  // namespace judge
