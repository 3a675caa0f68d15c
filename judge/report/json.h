#pragma once

// The documents that --json prints; docs/commands.md lists their fields. Each is valid UTF-8, whatever bytes
// went in.

#include "judge/doctor/checkup.h"
#include "judge/evaluator/judgement.h"
#include "judge/exchange/icpc_export.h"
#include "judge/exchange/test_files.h"
#include "judge/match/match.h"
#include "judge/stress/stress.h"

namespace judge {

std::string run_json(const Problem& problem, const ProblemLimits& limits, Tier tier,
                     const std::vector<Judgement>& results);
// `saved` is empty if the counterexample was not saved.
std::string stress_json(const StressResult& result, uint64_t seed, const fs::path& saved);
std::string match_json(const MatchResult& result);
std::string gen_json(uint64_t seed, const std::vector<WrittenPair>& pairs);
std::string export_json(const Exported& exported);
std::string files_json(const std::vector<fs::path>& files);
std::string problem_list_json(const std::vector<Problem>& problems);
std::string statement_json(const Problem& problem);
std::string checkup_json(const Checkup& checkup);
std::string cache_json(const Cache& cache);
std::string error_json(std::string_view message);

}  // namespace judge
