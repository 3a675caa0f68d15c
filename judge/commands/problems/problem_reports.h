#pragma once

// The output of `judge gen`, `export`, `list` and `show`.

#include "judge/exchange/icpc_export.h"
#include "judge/exchange/test_files.h"

namespace judge {

std::string gen_json(uint64_t seed, const std::vector<WrittenPair>& pairs);
std::string export_json(const Exported& exported);
// Lists the problems, one to a line.
std::string render_problem_list(const std::vector<Problem>& problems);
std::string problem_list_json(const std::vector<Problem>& problems);
// Returns the document of `judge show --json`. `source` is the statement's text before any conversion from
// LaTeX.
std::string statement_json(const Problem& problem, const std::string& source);

}  // namespace judge
