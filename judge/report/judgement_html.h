#pragma once

#include "judge/grade/assignment.h"

namespace judge {

std::string badge_html(Verdict verdict);
// A message, with its line breaks.
std::string said_html(const std::string& text);

// The compiler's message, or the tests and the evidence of each failure. It shows all that
// `result` holds, which has an entry for each of the assignment's tests.
std::string judgement_html(const Assignment& assignment, const Judgement& result, bool shows_points = true);
// As much of it as the one who submitted may see.
std::string counterexample_html(const Problem& problem, TestResult failure, bool as_class);

}  // namespace judge
