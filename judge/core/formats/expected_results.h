#pragma once

// Reads DOMjudge's names for verdicts, and the @EXPECTED_RESULTS@ tags that list them in a solution's source.

#include "judge/core/formats/package_files.h"

namespace judge {

// The verdicts that ICPC judges report as a run-time error, because they have none for the memory and output
// limits.
inline const Verdicts kCrashes{Verdict::runtime_error, Verdict::memory_limit, Verdict::output_limit};

// Returns the verdicts for a name such as "CORRECT", "wrong-answer" or "run_time_error". The set is empty for
// an unknown name.
Verdicts verdicts_named(std::string_view name);

// An @EXPECTED_RESULTS@ tag, which lists the verdicts that a solution may get.
struct ResultsTag {
  Verdicts verdicts;
  // The reason why the solution cannot be checked against the tag, or an empty string if it can.
  std::string unsupported_reason;
};

// Searches a solution's file or folder for a tag. Returns nullopt if there is none.
std::optional<ResultsTag> find_results_tag(PackageFiles& files, const fs::path& solution);

}  // namespace judge
