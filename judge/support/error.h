#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>

namespace judge {

// A place in a user's file. Lines and columns count from 1; zero means unknown.
struct Location {
  std::string file;
  int line = 0;
  int column = 0;

  // The place `offset` bytes further along the same line.
  [[nodiscard]] Location advanced(size_t offset) const;
  // "file:line:column", without the parts that are unknown.
  [[nodiscard]] std::string text() const;
};

// Something the user can put right: bad usage, a bad file, a missing toolchain.
class UserError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  UserError(const Location& where, std::string_view cause);

  bool has_line = false;                    // whether the message starts with "file:line"
  std::shared_ptr<const std::string> file;  // that it starts with; or null
};

// The judge, or a program that belongs to the problem, failed. Never a contestant's fault.
class JudgeError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// "ACTION: " and the description of the current errno.
std::string with_errno(std::string_view action);

// Passes on the result of a system call, or throws JudgeError if it is negative.
template <typename Result>
Result check(Result result, std::string_view action) {
  if (result < 0) throw JudgeError(with_errno(action));
  return result;
}

}  // namespace judge
