#pragma once

#include <string_view>

namespace judge {

// What a testlib checker or interactor says on standard error as it quits.
struct TestlibOutcome {
  enum class Kind { none, ok, rejected, failed, points, partial };

  Kind kind = Kind::none;
  std::string_view message;  // from the outcome's name to the end
  std::string_view detail;   // the same without the name; it starts with the number, if there is one
};

// Debugging output may come before the outcome, and its message may quote a contestant. The exit status tells
// which is the real one. `kind` may contradict the status if no other outcome was named.
TestlibOutcome find_testlib_outcome(std::string_view diagnostics, int status);

}  // namespace judge
