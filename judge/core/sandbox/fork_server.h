#pragma once

#include "judge/core/sandbox/sandbox.h"

namespace judge {

// An interpreter that stays in a sandbox of its own, and forks for each run. To the launcher it is one long
// run. It is only a short cut for runs that go well: any other has to be repeated in the usual way.
// toolchain/data/drivers/fork_server.py is the other end.
class ForkServer {
 public:
  // `request` starts the server. The workspace must outlive it.
  ForkServer(const Isolation& isolation, const Workspace& workspace, SandboxProfile role, RunRequest request);

  // Empty unless the run exits with status 0, within half of its time and memory, and leaves no process. It
  // has no diagnostics.
  std::optional<RunOutcome> run(const std::vector<std::string>& arguments, const Limits& limits,
                                std::string_view input, const BlobSet& files);

  [[nodiscard]] const Sandbox& sandbox() const { return sandbox_; }

 private:
  void start();
  std::optional<std::string> ask(const std::vector<std::string>& arguments, Duration timeout);

  Sandbox sandbox_;
  RunRequest request_;
  Fd input_;
  Fd output_;
  Fd control_;  // closed while there is no server
};

}  // namespace judge
