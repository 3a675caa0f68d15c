#pragma once

#include "judge/grading/results.h"
#include "judge/report/terminal.h"

namespace judge {

// One solution's tests, its first failure and its summary. `command` repeats the run, as a shell needs it.
std::string render_solution(const SolutionResult& result, const std::string& command, const Paint& paint);

// A line for each solution.
std::string render_overview(const std::vector<SolutionResult>& results, const Paint& paint);

std::string score_text(double score);
// "30/100", or "30" if there is no bound.
std::string out_of(double score, double most);

// A compiler's or the judge's message, indented and cut to a readable length.
std::string render_message(std::string_view message);

std::string render_evidence(const Evidence& evidence, bool as_class, const Paint& paint);

}  // namespace judge
