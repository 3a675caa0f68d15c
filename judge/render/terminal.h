#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include "judge/core/evaluator/excerpt.h"
#include "judge/verdict.h"

namespace judge {

// Returns whether the descriptor is a terminal that understands escape codes.
bool is_terminal(int descriptor);

// Adds ANSI colour codes to text, or leaves the text plain if colour is off. It also knows the width of the
// terminal.
class Paint {
 public:
  explicit Paint(bool colour, size_t width = 120) : colour_(colour), width_(width) {}
  static Paint plain() { return Paint(false); }
  // Turns colour on if the descriptor is a terminal and NO_COLOR is not set.
  static Paint for_descriptor(int descriptor);

  [[nodiscard]] size_t width() const { return width_; }

  [[nodiscard]] std::string bold(std::string_view text) const { return styled("1", text); }
  [[nodiscard]] std::string faint(std::string_view text) const { return styled("2", text); }
  [[nodiscard]] std::string good(std::string_view text) const { return styled("32", text); }
  [[nodiscard]] std::string bad(std::string_view text) const { return styled("1;31", text); }
  [[nodiscard]] std::string warning(std::string_view text) const { return styled("33", text); }
  // Shows the text in the colour of the verdict.
  [[nodiscard]] std::string verdict(Verdict verdict, std::string_view text) const;

 private:
  [[nodiscard]] std::string styled(std::string_view code, std::string_view text) const;

  bool colour_;
  size_t width_;
};

// Makes the text printable, indents each line, and ends each line with a newline.
std::string indented(std::string_view text, size_t spaces);

// Formats an excerpt with line numbers, under a heading.
std::string render_excerpt(std::string_view heading, const Excerpt& excerpt, const Paint& paint);

// Writes progress and notes to standard error. The progress line is redrawn in place, and appears only on a
// terminal. Several threads may use one StatusLine.
class StatusLine : boost::noncopyable {
 public:
  StatusLine();
  ~StatusLine() { clear(); }

  void show(std::string_view activity, size_t done, size_t total);
  void note(std::string_view message);
  // Erases the progress line and calls `write`. No progress is drawn until `write` returns.
  void print(const std::function<void()>& write);
  void clear();

 private:
  void erase();

  bool is_terminal_;
  std::mutex mutex_;
  std::string activity_;
  // The length of the progress line that is on the screen, or zero if there is none.
  size_t width_shown_ = 0;
  std::chrono::steady_clock::time_point last_drawn_;
};

}  // namespace judge
