#pragma once

#include <mutex>

#include "judge/core/toolchain/compiler.h"

namespace judge {

// A language's kept compiler, in a sandbox of its own, for one user's builds. To the launcher it is one long
// run. data/drivers/CompileServer.java is the other end. Safe for several threads.
class CompileServer {
 public:
  explicit CompileServer(const Compiler& compiler) : compiler_(compiler) {}

  // Empty if the compiler gave no clear verdict. The command then has to be run in the usual way.
  std::optional<Compilation> compile(const Strings& command, const FileSet& files);

 private:
  void start();

  std::optional<Compilation> take_reply();

  Compiler compiler_;
  std::mutex mutex_;
  std::optional<Sandbox> sandbox_;
  Pipe requests_;
  Pipe replies_;
  std::string received_;
  bool owes_reply_ = false;  // as it does after an interrupted build
};

}  // namespace judge
