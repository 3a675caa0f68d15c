// libFuzzer's way in. JUDGE_FUZZ_TARGET names the target.

#include <cstdint>

#include "judge/core/support/paths.h"
#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace judge;
  static const fuzz::Target target =
      fuzz::all_targets().at(environment_variable("JUDGE_FUZZ_TARGET").value_or(""));
  fuzz::feed(target, {reinterpret_cast<const char*>(data), size});
  return 0;
}
