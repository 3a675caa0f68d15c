#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "judge/verdict.h"

namespace judge {

using Verdicts = std::set<Verdict>;

// Some of a problem's tests, or all of them.
struct TestScope {
  std::shared_ptr<const std::set<std::string>> names;  // null for all
  std::string pattern;                                 // that chose them

  [[nodiscard]] bool covers(const std::string& test) const { return !names || names->contains(test); }
};

// What a solution that comes with a problem should get. What is empty asks for nothing.
struct Expectation {
  Verdicts overall;    // the solution's verdict, in which partial credit counts as WA
  Verdicts permitted;  // for every test
  Verdicts required;   // for at least one test
  TestScope scope;     // of those two, the message and the credit
  std::optional<std::pair<double, double>> min_credit;  // from and to
  std::string message;                                  // in what the checker says on at least one test
  std::optional<std::pair<double, double>> score;  // from and to, of each of `groups` or else of the whole
  std::set<std::string> groups;
  std::optional<std::set<std::string>> solves;  // these groups, and no other that has points
  bool ends_at_required = false;                // what comes after the first such test does not count
  bool partial = false;                         // some of the points, but not all
};

// What a solution's longest time says about the time limit.
struct Timing {
  enum class Pace { fast_enough, too_slow };

  Pace pace = Pace::fast_enough;
  TestScope scope;
};

inline const Verdicts kRejections{Verdict::wrong_answer, Verdict::time_limit, Verdict::memory_limit,
                                  Verdict::output_limit, Verdict::runtime_error};

// "WA", "AC|TLE", or "rejected" for kRejections.
std::string to_text(const Verdicts& verdicts);

}  // namespace judge
