#pragma once

// Functions that format parts of a judgement as text, for a terminal or a page.

#include "judge/core/problem/problem.h"
#include "judge/judgement.h"
#include "judge/render/terminal.h"

namespace judge {

std::string score_text(double score);
// Returns a text such as "30/100", or just "30" if the maximum is infinite.
std::string out_of(double score, double max_score);

// Indents a message from a compiler or from the judge, and truncates it to a readable length.
std::string render_message(std::string_view message);

// Formats the input, the expected answer, the output and the standard error of a test. If the output differs
// from the answer at a known place, the two are shown side by side. `as_class` selects the headings for a
// solution that is a class, such as "Returned" instead of "Output".
std::string render_evidence(const Evidence& evidence, bool as_class, const Paint& paint,
                            bool has_answer = true);

// Returns a text such as "time limit 2 s, memory limit 256 MiB".
std::string render_limits(const ProblemLimits& limits);

}  // namespace judge
