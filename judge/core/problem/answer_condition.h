#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judge/core/support/yaml.h"

namespace judge {

// A condition on the reference's answer, as the key `answer` of a problem file states it. `YES` or `1..9`
// holds if some line of the answer is that text or a number in that range. `not -1` holds if no line is.
class AnswerCondition {
 public:
  // Throws UserError if the node is not a condition.
  explicit AnswerCondition(const Yaml& node);

  [[nodiscard]] bool holds(std::string_view answer) const;
  // For a condition with `not`, returns whether each line of the answer is allowed. For another, returns
  // nothing, since no single line breaks it.
  [[nodiscard]] std::vector<bool> allowed_lines(std::string_view answer) const;
  // Returns the condition as a sentence for a statement.
  [[nodiscard]] std::string in_words() const;
  // Returns the condition as it was written, in quotes and with its key.
  [[nodiscard]] std::string quoted() const;

  [[nodiscard]] const Location& where() const { return where_; }

 private:
  [[nodiscard]] bool matches(std::string_view line) const;

  Location where_;
  bool is_negated_ = false;
  // What follows the `not`, or the whole condition if there is none.
  std::string text_;
  std::optional<std::pair<long double, long double>> range_;
};

}  // namespace judge
