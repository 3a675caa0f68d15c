#pragma once

#include "judge/report/terminal.h"
#include "judge/stress/stress.h"

namespace judge {

// `command` repeats the search, as a shell needs it. `saved` is the file that the counterexample went to, if
// any.
std::string render_stress(const StressResult& result, uint64_t seed, const std::string& command,
                          const fs::path& saved, const Paint& paint);

}  // namespace judge
