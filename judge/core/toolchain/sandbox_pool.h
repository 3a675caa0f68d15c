#pragma once

#include <list>

#include "judge/core/sandbox/fork_server.h"

namespace judge {

class Program;

// A sandbox that is set up for one program and one memory limit.
struct ProgramSandbox {
  const Program* program;
  bool may_fork;
  RunRequest request;  // without the arguments of a run
  Sandbox sandbox;
  std::optional<ForkServer> server;  // from the first warm start on, if the language has one
  bool trusts_server = false;
  size_t warm_failures = 0;  // runs that went well only from a cold start
};

// Setting up a sandbox costs as much as several runs, so those of living programs are used again. Safe for
// several threads.
class SandboxPool {
 public:
  // It goes back to the pool, unless an exception ends it: then it may be in any state.
  using Lease = std::unique_ptr<ProgramSandbox, std::function<void(ProgramSandbox*)>>;

  SandboxPool(const Isolation& its_isolation, const Workspace& its_workspace, size_t max_idle)
      : isolation(its_isolation), workspace(its_workspace), max_idle_(max_idle) {}

  // The program must outlive the lease.
  Lease lease(const Program& program, const Limits& limits, bool may_fork);
  void forget(const Program& program);

  const Isolation& isolation;
  const Workspace& workspace;

 private:
  size_t max_idle_;
  std::mutex mutex_;
  std::list<std::unique_ptr<ProgramSandbox>> idle_;  // the most recently used first
};

}  // namespace judge
