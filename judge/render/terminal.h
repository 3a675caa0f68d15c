#pragma once

#include <chrono>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>

#include "judge/core/evaluator/excerpt.h"
#include "judge/verdict.h"

namespace judge {

bool is_terminal(int descriptor);

// Colours text, or leaves it plain.
class Paint {
 public:
  explicit Paint(bool colour, size_t width = 120) : colour_(colour), width_(width) {}
  // Colours for a terminal, unless NO_COLOR is set.
  static Paint for_descriptor(int descriptor);

  [[nodiscard]] size_t width() const { return width_; }

  [[nodiscard]] std::string bold(std::string_view text) const { return with("1", text); }
  [[nodiscard]] std::string faint(std::string_view text) const { return with("2", text); }
  [[nodiscard]] std::string good(std::string_view text) const { return with("32", text); }
  [[nodiscard]] std::string bad(std::string_view text) const { return with("1;31", text); }
  [[nodiscard]] std::string doubtful(std::string_view text) const { return with("33", text); }
  [[nodiscard]] std::string verdict(Verdict verdict, std::string_view text) const;

 private:
  [[nodiscard]] std::string with(std::string_view code, std::string_view text) const;

  bool colour_;
  size_t width_;
};

// Printable, with each line indented and ended.
std::string indented(std::string_view text, size_t spaces);

// An excerpt with line numbers, under a heading.
std::string render_excerpt(std::string_view heading, const Excerpt& excerpt, const Paint& paint);

// Standard error: a progress line that is redrawn in place on a terminal, and notes. Safe for several
// threads.
class StatusLine : boost::noncopyable {
 public:
  StatusLine();
  ~StatusLine() { clear(); }

  void show(std::string_view activity, size_t done, size_t total);
  void note(std::string_view message);
  // Makes way for something else, and draws nothing while that is written.
  void print(const std::function<void()>& write);
  void clear();

 private:
  void erase();

  bool live_;
  std::mutex mutex_;
  std::string activity_;
  size_t width_shown_ = 0;
  std::chrono::steady_clock::time_point drawn_;
};

}  // namespace judge
