#pragma once

#include <string_view>

namespace judge {

// The outcome that a testlib checker or interactor prints on standard error as it exits, such as "wrong
// answer expected 3, found 4".
struct TestlibOutcome {
  enum class Kind { none, ok, rejected, failed, points, partial };

  Kind kind = Kind::none;
  // The text from the outcome's name to the end of standard error.
  std::string_view message;
  // The text after the outcome's name. For `points` and `partial`, it starts with the score.
  std::string_view detail;
};

// Finds the outcome in a program's standard error. Debugging output may come before the outcome, and the
// message may quote a contestant's output, so several places can look like an outcome. The exit status tells
// which is real. The result contradicts the status only if no outcome that matches the status was printed.
TestlibOutcome find_testlib_outcome(std::string_view diagnostics, int status);

}  // namespace judge
