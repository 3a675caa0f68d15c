#pragma once

#include <functional>
#include <memory>
#include <mutex>

#include "judge/support/cache.h"
#include "judge/toolchain/compiler.h"

namespace judge {

// Tells the user about something that will take a while.
using Notify = std::function<void(const std::string&)>;

// A language's precompiled header. Making it takes as long as about four compiles gain from it, so it is made
// for the fourth compile that could have used it. Safe for several threads.
class PrecompiledHeader {
 public:
  PrecompiledHeader(const Compiler& compiler, const Precompile& recipe, Cache& cache, Notify notify);

  // The folder to search first when compiling these sources; empty if there is none yet, or no use for it.
  fs::path folder_for(const Sources& sources);

  // Makes it now. False if that fails.
  bool make();

  // Throws away a header that the compiler would not take.
  void discard();

 private:
  bool build();
  void stage(const fs::path& stored);

  Compiler compiler_;
  Precompile recipe_;
  Cache& cache_;
  Notify notify_;
  std::string key_;
  std::mutex mutex_;
  bool unusable_ = false;
  std::unique_ptr<TemporaryFolder> staged_;
};

}  // namespace judge
