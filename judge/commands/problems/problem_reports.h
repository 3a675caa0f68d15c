#pragma once

#include "judge/exchange/icpc_export.h"
#include "judge/exchange/test_files.h"

namespace judge {

std::string gen_json(uint64_t seed, const std::vector<WrittenPair>& pairs);
std::string export_json(const Exported& exported);
// A line for each problem.
std::string render_problem_list(const std::vector<Problem>& problems);
std::string problem_list_json(const std::vector<Problem>& problems);
// `source` is the statement before any conversion.
std::string statement_json(const Problem& problem, const std::string& source);

}  // namespace judge
