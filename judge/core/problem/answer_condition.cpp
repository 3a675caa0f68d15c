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

}  // namespace

AnswerCondition::AnswerCondition(const Yaml& node) : where_(node.where), text_(trim(node.text())) {
  constexpr std::string_view kNot = "not ";
  is_negated_ = text_.starts_with(kNot);
  if (is_negated_) text_ = std::string(trim(std::string_view(text_).substr(kNot.size())));
  if (text_.empty() || contains(text_, "\n"))
    node.fail("expected one line of an answer or a range of numbers, such as YES, 1..100 or not -1");
  const std::string_view text = text_;
  const size_t dots = text.find("..");
  const std::optional<long double> low = whole_text_as_number(trim(text.substr(0, dots)));
  if (!low) return;
  const std::optional<long double> high =
      dots == std::string_view::npos ? low : whole_text_as_number(trim(text.substr(dots + 2)));
  if (!high || *high < *low) node.fail("a range needs two plain numbers, the lower first, as in 1..1e9");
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
  return fmt::format("The input is such that {} line of the answer is {}.", is_negated_ ? "no" : "some",
                     is_range ? "a number from " + replace_all(text_, "..", " to ") : "`" + text_ + "`");
}

std::string AnswerCondition::quoted() const {
  return quote((is_negated_ ? "answer: not " : "answer: ") + text_);
}

std::optional<std::string> constant_line(std::string_view answer) {
  constexpr size_t kMaxLength = 64;
  answer = trim(answer);
  const std::string_view first = trim(answer.substr(0, answer.find('\n')));
  if (first.size() > kMaxLength) return std::nullopt;
  for (; !answer.empty(); answer = trim(answer.substr(std::min(answer.find('\n'), answer.size())))) {
    if (trim(answer.substr(0, answer.find('\n'))) != first) return std::nullopt;
  }
  return std::string(first);
}

}  // namespace judge
