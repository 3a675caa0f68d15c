#pragma once

#include "judge/render/judgement_text.h"
#include "judge/search/stress/stress.h"

namespace judge {

// `command` repeats the search, as a shell needs it. `saved` is the file that the counterexample went to, if
// any.
std::string render_stress(const StressResult& result, uint64_t seed, const std::string& command,
                          const fs::path& saved, const Paint& paint);

// `saved` is empty if the counterexample was not saved.
std::string stress_json(const StressResult& result, uint64_t seed, const fs::path& saved);

}  // namespace judge
