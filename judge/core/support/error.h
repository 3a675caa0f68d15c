#pragma once

#include <string>
#include <string_view>

#include "judge/errors.h"

namespace judge {

// "ACTION: " and the description of the current errno.
std::string with_errno(std::string_view action);

// Throws the error with_errno(action): a ShortageError if errno says that a resource ran out, and otherwise a
// JudgeError.
[[noreturn]] void throw_system_error(std::string_view action);

// Passes on the result of a system call, or throws as above if it is negative.
template <typename Result>
Result check(Result result, std::string_view action) {
  if (result < 0) throw_system_error(action);
  return result;
}

}  // namespace judge
