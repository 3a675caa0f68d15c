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

  // Returns the place that is `offset` bytes further along the same line.
  [[nodiscard]] Location advanced(size_t offset) const;
  // Returns "file:line:column", without the parts that are unknown.
  [[nodiscard]] std::string text() const;
};

// An error that the user can fix, such as wrong usage, an invalid file or a missing toolchain.
class UserError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  UserError(const Location& where, std::string_view cause);

  // Returns the message without its leading location.
  [[nodiscard]] std::string_view cause() const { return std::string_view(what()).substr(cause_offset_); }

  // Whether the message starts with "file:line".
  bool has_line = false;
  // The file name that the message starts with, or null if it starts with none.
  std::shared_ptr<const std::string> file;

 private:
  size_t cause_offset_ = 0;
};

// A failure of the judge or of one of the problem's programs. It is never the contestant's fault.
class JudgeError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The machine lacks disk space, memory, file descriptors or its temporary folder. The same work can succeed
// later.
class ShortageError : public JudgeError {
 public:
  using JudgeError::JudgeError;
};

// The exception for work that was cancelled. It is not a std::exception, so that handlers for failures do not
// catch it.
struct Interrupted {};

}  // namespace judge
