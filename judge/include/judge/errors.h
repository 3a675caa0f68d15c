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

  // The message without the place that it starts with.
  [[nodiscard]] std::string_view cause() const { return std::string_view(what()).substr(cause_offset_); }

  bool has_line = false;                    // whether the message starts with "file:line"
  std::shared_ptr<const std::string> file;  // that it starts with; or null

 private:
  size_t cause_offset_ = 0;
};

// The judge, or a program that belongs to the problem, failed. Never a contestant's fault.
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

// The work was cancelled. This is not a std::exception, so that no handler for failures mistakes it for one.
struct Interrupted {};

}  // namespace judge
