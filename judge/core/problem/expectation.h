#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>

#include "judge/verdict.h"

namespace judge {

using Verdicts = std::set<Verdict>;

// A set of a problem's tests. By default it is all of them.
struct TestScope {
  // The names of the tests in the set, or null for all tests.
  std::shared_ptr<const std::set<std::string>> names;
  // The group name or glob that selected the tests, for use in messages.
  std::string pattern;

  [[nodiscard]] bool covers(const std::string& test) const { return !names || names->contains(test); }
};

// A result that one of the problem's known solutions should get, which `judge validate` checks. A member that
// is empty requires nothing.
struct Expectation {
  // The solution's final verdict must be one of these. Partial credit counts as WA here.
  Verdicts overall;
  // Every test in `scope` must get one of these verdicts.
  Verdicts permitted;
  // At least one test in `scope` must get one of these verdicts.
  Verdicts required;
  // The tests that `permitted`, `required`, `min_credit` and `message` apply to.
  TestScope scope;
  // The inclusive range for the lowest credit (from 0 to 1) among the tests in `scope`.
  std::optional<std::pair<double, double>> min_credit;
  // Text that the checker's message must contain on at least one test in `scope`.
  std::string message;
  // The inclusive range for the score of each group in `groups`, or for the total score if `groups` is empty.
  std::optional<std::pair<double, double>> score;
  std::set<std::string> groups;
  // The groups that the solution must solve in full. It must solve no other group that has points.
  std::optional<std::set<std::string>> solves;
  // Whether the tests after the first one that gets a `required` verdict are ignored.
  bool ends_at_required = false;
  // Whether the solution must earn some of the points, but not all.
  bool partial = false;
};

// States that a known solution should meet the time limit on some tests, or should exceed it. The judge uses
// this to check the time limit, and to derive a limit that a package does not state.
struct Timing {
  enum class Pace { fast_enough, too_slow };

  Pace pace = Pace::fast_enough;
  TestScope scope;
};

// The verdicts that a solution can fail a test with.
inline const Verdicts kRejections{Verdict::wrong_answer, Verdict::time_limit, Verdict::memory_limit,
                                  Verdict::output_limit, Verdict::runtime_error};

// Returns the verdicts as text such as "WA" or "AC|TLE", or "rejected" if they equal kRejections.
std::string to_text(const Verdicts& verdicts);

}  // namespace judge
