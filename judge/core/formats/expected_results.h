#pragma once

// DOMjudge's names for verdicts, and the @EXPECTED_RESULTS@ tags that list them in a solution's source.

#include "judge/core/formats/package_files.h"

namespace judge {

// A crash, as ICPC judges see it: they have no verdicts for memory and output.
inline const Verdicts kCrashes{Verdict::runtime_error, Verdict::memory_limit, Verdict::output_limit};

// For "CORRECT", "wrong-answer", "run_time_error" and the like; empty for any other name.
Verdicts verdicts_named(std::string_view name);

struct ResultsTag {
  Verdicts verdicts;
  std::string unsupported_reason;  // why the solution cannot be held to it
};

// Empty if none of the solution's files has a tag.
std::optional<ResultsTag> find_results_tag(PackageFiles& files, const fs::path& solution);

}  // namespace judge
