#pragma once

#include <string>
#include <string_view>

#include "judge/errors.h"

namespace judge {

// Returns "ACTION: REASON", where the reason is the description of the current errno.
std::string with_errno(std::string_view action);

// Throws an error whose message is with_errno(action). The error is a ShortageError if errno says that disk
// space, memory or descriptors ran out, and a JudgeError otherwise.
[[noreturn]] void throw_system_error(std::string_view action);

// Returns the result of a system call, or calls throw_system_error(action) if the result is negative.
template <typename Result>
Result check(Result result, std::string_view action) {
  if (result < 0) throw_system_error(action);
  return result;
}

}  // namespace judge
