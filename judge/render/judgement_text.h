#pragma once

// Parts of a judgement as text, for a terminal or a page.

#include "judge/core/problem/problem.h"
#include "judge/judgement.h"
#include "judge/render/terminal.h"

namespace judge {

std::string score_text(double score);
// "30/100", or "30" if there is no bound.
std::string out_of(double score, double most);

// A compiler's or the judge's message, indented and cut to a readable length.
std::string render_message(std::string_view message);

std::string render_evidence(const Evidence& evidence, bool as_class, const Paint& paint,
                            bool has_answer = true);

// "time limit 2 s, memory limit 256 MiB"
std::string render_limits(const ProblemLimits& limits);

}  // namespace judge
