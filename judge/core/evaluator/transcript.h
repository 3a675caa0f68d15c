#pragma once

#include <deque>

#include "judge/core/evaluator/excerpt.h"

namespace judge {

// The last lines of a conversation, in both directions, each marked with who said it.
class Transcript {
 public:
  enum class Speaker { interactor, solution };

  void add(Speaker speaker, std::string_view bytes);
  [[nodiscard]] Excerpt excerpt() const;
  // All of it, in the notation of ExampleDisplay. Empty if it is longer than kMaxWholeBytes.
  [[nodiscard]] std::optional<std::string> whole() const;
  // Adds the conversation of another process.
  void append_part(const Transcript& other);

  static constexpr size_t kMaxWholeBytes = size_t{64} << 10U;

 private:
  std::deque<std::string> lines_;
  std::string whole_;  // each line with a newline before it
  size_t total_lines_ = 0;
  std::optional<Speaker> mid_line_;
};

}  // namespace judge
