#pragma once

#include "judge/core/sandbox/sandbox.h"

namespace judge {

// A fork server is an interpreter that stays running in its own sandbox and forks for each run, which saves
// the interpreter's start-up time. The launcher sees the server as one long run. It is only a shortcut for
// runs that succeed: any other run has to be repeated without the server. The server's side is
// toolchain/data/drivers/fork_server.py.
class ForkServer {
 public:
  // `request` is the command that starts the server. The workspace must outlive this object.
  ForkServer(const Isolation& isolation, const Workspace& workspace, SandboxProfile profile,
             RunRequest request);

  // Runs the program once in a fork. Returns nullopt unless the run exits with status 0, uses at most half of
  // its time and memory limits, and leaves no process behind. The outcome has no `diagnostics`.
  std::optional<RunOutcome> run(const std::vector<std::string>& arguments, const Limits& limits,
                                std::string_view input, const BlobSet& files);

  [[nodiscard]] const Sandbox& sandbox() const { return sandbox_; }

 private:
  void start();
  std::optional<std::string> request_run(const std::vector<std::string>& arguments, Duration timeout);

  Sandbox sandbox_;
  RunRequest request_;
  Fd input_;
  Fd output_;
  // The socket for requests and replies. It is closed while no server is running.
  Fd control_;
};

}  // namespace judge
