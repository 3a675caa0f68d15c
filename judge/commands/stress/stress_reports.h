#pragma once

#include "judge/render/judgement_text.h"
#include "judge/search/stress/stress.h"

namespace judge {

// Formats the result of a search for the terminal. `command` is the command line that repeats the search.
// `saved` is the file that the counterexample was saved to, or empty.
std::string render_stress(const StressResult& result, uint64_t seed, const std::string& command,
                          const fs::path& saved, const Paint& paint);

// Formats the result of a search for --json. `saved` is empty if the counterexample was not saved.
std::string stress_json(const StressResult& result, uint64_t seed, const fs::path& saved);

}  // namespace judge
