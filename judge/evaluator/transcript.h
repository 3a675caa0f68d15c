#pragma once

#include <deque>

#include "judge/evaluator/excerpt.h"

namespace judge {

// The last lines of a conversation, in both directions, each marked with who said it.
class Transcript {
 public:
  enum class Speaker { interactor, solution };

  void add(Speaker speaker, std::string_view bytes);
  [[nodiscard]] Excerpt excerpt() const;

 private:
  std::deque<std::string> lines_;
  size_t total_lines_ = 0;
  std::optional<Speaker> mid_line_;
};

}  // namespace judge
