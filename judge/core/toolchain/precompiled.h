#pragma once

#include <functional>
#include <mutex>

#include "judge/core/support/cache.h"
#include "judge/core/toolchain/compiler.h"

namespace judge {

// Tells the user about something that will take a while.
using Notify = std::function<void(const std::string&)>;

// A language's precompiled header, archive of classes or cache of its standard library. It holds nobody's
// code but the judge's. Making a header or an archive takes as long as about four compiles gain from it, so
// that is done for the fourth compile that could have used it. Safe for several threads.
class Precompiled {
 public:
  // For compiles with these flags.
  Precompiled(const Compiler& compiler, Strings flags, Cache& cache, Notify notify);

  // Empty if there is none yet, or no use for it.
  PrecompiledInputs inputs_for(const Sources& sources);

  // Makes it now. False if that fails.
  bool make();

  // Throws away what the compiler would not take.
  void discard();

 private:
  bool build();
  void stage(const fs::path& stored);

  Compiler compiler_;
  const Precompile& recipe_;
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
