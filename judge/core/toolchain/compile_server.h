#pragma once

#include <mutex>

#include "judge/core/toolchain/compiler.h"

namespace judge {

// A compiler that stays running in its own sandbox between one user's builds, which saves its start-up time.
// The launcher sees it as one long run. The server's side is data/drivers/CompileServer.java. This class is
// thread-safe.
class CompileServer {
 public:
  explicit CompileServer(const Compiler& compiler) : compiler_(compiler) {}

  // Has the server carry out a compile command on these files. Returns nullopt if the server cannot take the
  // command or reports neither success nor a compile error. The caller then has to run the command in the
  // usual way.
  std::optional<Compilation> compile(const Strings& command, const FileSet& files);

 private:
  void start();

  std::optional<Compilation> read_reply();

  Compiler compiler_;
  std::mutex mutex_;
  std::optional<Sandbox> sandbox_;
  Pipe requests_;
  Pipe replies_;
  std::string received_;
  // Whether the server has yet to send a reply, as it has after an interrupted build.
  bool is_reply_pending_ = false;
};

}  // namespace judge
