#pragma once

#include <optional>
#include <set>
#include <string>

#include "judge/problem/verdict.h"

namespace judge {

using Verdicts = std::set<Verdict>;

// What a solution that comes with a problem should get. An empty set asks for nothing.
struct Expectation {
  Verdicts overall;    // the solution's verdict, in which partial credit counts as WA
  Verdicts permitted;  // for every test
  Verdicts required;   // for at least one test
};

inline const Verdicts kRejections{Verdict::wrong_answer, Verdict::time_limit, Verdict::memory_limit,
                                  Verdict::output_limit, Verdict::runtime_error};

// "WA", "AC|TLE", or "rejected" for kRejections.
std::string to_text(const Verdicts& verdicts);

}  // namespace judge
