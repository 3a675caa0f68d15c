#pragma once

#include <deque>

#include "judge/core/evaluator/excerpt.h"

namespace judge {

// A record of a conversation in which each line is marked with its speaker. It always keeps the last lines,
// and keeps the whole conversation while that is short.
class Transcript {
 public:
  enum class Speaker { interactor, solution };

  void add(Speaker speaker, std::string_view bytes);
  // Returns the last lines of the conversation.
  [[nodiscard]] Excerpt excerpt() const;
  // Returns the whole conversation in the notation of ExampleDisplay::interaction, or nothing if it is longer
  // than kMaxWholeBytes.
  [[nodiscard]] std::optional<std::string> whole() const;
  // Appends the conversation of another process to the text that whole() returns, after a separator.
  void append_part(const Transcript& other);

  static constexpr size_t kMaxWholeBytes = size_t{64} << 10U;

 private:
  std::deque<std::string> lines_;
  // The whole conversation, with a newline before each line instead of after it.
  std::string whole_;
  size_t total_lines_ = 0;
  // The speaker of the last line, if that line has not ended yet.
  std::optional<Speaker> mid_line_;
};

}  // namespace judge
