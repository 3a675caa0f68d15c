#pragma once

#include <functional>
#include <mutex>

#include "judge/core/support/cache.h"
#include "judge/core/toolchain/compiler.h"

namespace judge {

// A callback that tells the user about something that will take a while.
using Notify = std::function<void(const std::string&)>;

// A language's precompiled header, class archive or standard library cache. It is made only from the judge's
// own code, so it cannot leak one user's code to another. Making a header or an archive costs about as much
// time as it saves in four compilations, so it is made at the fourth compilation that could have used it.
// This class is thread-safe.
class Precompiled {
 public:
  // The precompiled file suits only compilations that use `flags`.
  Precompiled(const Compiler& compiler, Strings flags, Cache& cache, Notify notify);

  // Returns the inputs that speed up compiling these sources, and makes the precompiled file first if it is
  // due. The inputs are empty if the file has not been made or the sources cannot use it.
  PrecompiledInputs inputs_for(const Sources& sources);

  // Makes the precompiled file now, unless it is already cached. Returns false if that fails.
  bool make();

  // Erases the precompiled file from the cache and stops using it. Call this when the compiler has rejected
  // the file.
  void discard();

 private:
  bool build();
  void stage(const fs::path& stored);

  Compiler compiler_;
  const Precompile& settings_;
  Strings flags_;
  Cache& cache_;
  Notify notify_;
  std::string key_;
  std::mutex mutex_;
  bool unusable_ = false;
  std::unique_ptr<TemporaryFolder> staged_;
  std::optional<PrecompiledInputs> ready_;
};

}  // namespace judge
