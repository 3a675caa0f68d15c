#include "judge/core/problem/answer_condition.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// A long double holds every 64-bit integer exactly.
std::optional<long double> whole_text_as_number(std::string_view text) {
  long double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) return std::nullopt;
  return number;
}

// Reads a number of a condition, which may be a power such as 10^9.
std::optional<long double> stated_number(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '^');
  const std::optional<long double> base = whole_text_as_number(trim(parts.front()));
  if (!base || parts.size() == 1) return base;
  const std::optional<long double> exponent =
      parts.size() == 2 ? whole_text_as_number(trim(parts[1])) : std::nullopt;
  return exponent ? std::optional(std::copysign(std::pow(std::abs(*base), *exponent), *base)) : std::nullopt;
}

}  // namespace

AnswerCondition::AnswerCondition(const Yaml& node) : where_(node.where), text_(trim(node.text())) {
  constexpr std::string_view kNot = "not ";
  is_negated_ = text_.starts_with(kNot);
  if (is_negated_) text_ = std::string(trim(std::string_view(text_).substr(kNot.size())));
  if (text_.empty() || contains(text_, "\n"))
    node.fail("expected one line of an answer or a range of numbers, such as YES, 1..100 or not -1");
  const std::string_view text = text_;
  const size_t dots = text.find("..");
  const std::optional<long double> low = stated_number(text.substr(0, dots));
  const bool looks_computed = (is_digit(text.front()) || text.front() == '-') &&
                              (dots != std::string_view::npos || contains(text, "^"));
  if (!low && !looks_computed) return;
  const std::optional<long double> high =
      dots == std::string_view::npos ? low : stated_number(text.substr(dots + 2));
  if (!low || !high || *high < *low)
    node.fail("expected a number such as 10^9, or a range of two such numbers with the lower first");
  range_.emplace(*low, *high);
}

bool AnswerCondition::matches(std::string_view line) const {
  line = trim(line);
  if (!range_) return line.size() == text_.size() && lower_case(line) == lower_case(text_);
  const std::optional<long double> number = whole_text_as_number(line);
  return number && range_->first <= *number && *number <= range_->second;
}

bool AnswerCondition::holds(std::string_view answer) const {
  return std::ranges::any_of(split_lines(answer), [&](std::string_view line) { return matches(line); }) !=
         is_negated_;
}

std::vector<bool> AnswerCondition::allowed_lines(std::string_view answer) const {
  std::vector<bool> allowed;
  if (!is_negated_) return allowed;
  for (const std::string_view line : split_lines(trim(answer))) allowed.push_back(!matches(line));
  return allowed;
}

std::string AnswerCondition::in_words() const {
  const bool is_range = range_ && range_->first != range_->second;
  const std::string line = is_range ? "a number from " + replace_all(text_, "..", " to ") : "`" + text_ + "`";
  return fmt::format("The input is such that {} line of the answer is {}.", is_negated_ ? "no" : "some",
                     line);
}

std::string AnswerCondition::quoted() const {
  return quote((is_negated_ ? "answer: not " : "answer: ") + text_);
}

}  // namespace judge
