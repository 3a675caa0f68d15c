#pragma once

#include "judge/infer/infer.h"
#include "judge/render/judgement_text.h"
#include "judge/search/stress/stress.h"

namespace judge {

struct SearchReport {
  const StressResult& result;
  uint64_t seed = 0;
  // The command line that repeats the search.
  std::string command;
  // This is null unless the search inferred its description.
  const infer::Inference* inference = nullptr;
  // The file that the counterexample was saved to, or an empty path.
  fs::path saved;
};

// These format the result of a search for the terminal, and for --json.
std::string render_stress(const SearchReport& report, const Paint& paint);
std::string stress_json(const SearchReport& report);

}  // namespace judge
