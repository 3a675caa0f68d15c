#include "judge/core/input/cursor.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::input {

size_t Cursor::after_blanks() const {
  size_t at = position_;
  while (at < text_.size() && is_space(text_[at]) && text_[at] != '\n') ++at;
  return at;
}

std::string Cursor::describe_next() const {
  if (position_ == text_.size()) return "the end of the input";
  const char next = text_[position_];
  if (next == '\n') return mid_line_ ? "the end of the line" : "an empty line";
  if (next == '\r') return "a carriage return";
  if (next == '\t') return "a tab";
  const bool is_extra_space =
      next == ' ' && (!mid_line_ || at_end_of_line() || after_blanks() > position_ + 1);
  return is_extra_space ? "an extra space" : quote(trim(peek_line()));
}

std::string_view Cursor::word(std::string_view name) {
  const bool separated = position_ < text_.size() && text_[position_] == ' ';
  size_t begin = position_ + (mid_line_ && separated ? 1 : 0);
  if (relaxed_) position_ = begin = after_blanks();
  size_t end = begin;
  while (end < text_.size() && !is_space(text_[end])) ++end;
  if (end == begin) fail_misshapen(fmt::format("expected {}, found {}", name, describe_next()));
  position_ = end;
  mid_line_ = true;
  return text_.substr(begin, end - begin);
}

std::string_view Cursor::rest_of_line(size_t words_after) {
  std::string_view line = peek_line(words_after);
  position_ += line.size();
  if (mid_line_ && !line.empty()) {
    if (line.front() != ' ' || (line.size() == 1 && !relaxed_))
      fail_at(line, "expected one space and then text");
    line.remove_prefix(1);
  }
  mid_line_ |= !line.empty();
  return line;
}

void Cursor::end_line() {
  if (relaxed_) position_ = after_blanks();
  if (position_ < text_.size() && text_[position_] == '\n') {
    ++position_;
  } else if (position_ < text_.size() || !relaxed_) {
    fail_misshapen("expected the end of the line, found " + describe_next());
  }
  mid_line_ = false;
}

void Cursor::end_input() const {
  if (!at_end_of_input()) fail_misshapen("expected the end of the input, found " + describe_next());
}

bool Cursor::at_end_of_line() const {
  const size_t at = after_blanks();
  return at == text_.size() || text_[at] == '\n';
}

bool Cursor::at_end_of_input() const {
  const std::string_view rest = text_.substr(position_);
  return relaxed_ ? std::ranges::all_of(rest, is_space) : rest.empty();
}

std::string_view Cursor::peek_line(size_t words_after) const {
  std::string_view line = text_.substr(position_);
  line = line.substr(0, line.find('\n'));
  for (; words_after > 0; --words_after) {
    while (!line.empty() && is_space(line.back())) line.remove_suffix(1);
    while (!line.empty() && !is_space(line.back())) line.remove_suffix(1);
    if (!line.empty()) line.remove_suffix(1);
  }
  return line;
}

void Cursor::fail_at(std::string_view place, const std::string& cause) const { throw error_at(place, cause); }

void Cursor::fail_misshapen(const std::string& cause) const {
  InvalidInput error = error_at(here(), cause);
  error.is_misshapen = true;
  throw InvalidInput(error);
}

InvalidInput Cursor::error_at(std::string_view place, const std::string& cause) const {
  const std::string_view before(text_.data(), static_cast<size_t>(place.data() - text_.data()));
  const size_t line_start = before.rfind('\n') + 1;  // On the first line, npos + 1 wraps to 0.
  return InvalidInput(static_cast<int>(std::ranges::count(before, '\n')) + 1,
                      static_cast<int>(before.size() - line_start) + 1, cause);
}

}  // namespace judge::input
