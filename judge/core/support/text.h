#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace judge {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_word_character(char c) { return is_letter(c) || is_digit(c) || c == '_'; }

// Returns whether the text consists of letters, digits and underscores, and does not start with a digit.
bool is_identifier(std::string_view text);
bool contains(std::string_view text, std::string_view part);
bool has_item(const std::vector<std::string>& words, std::string_view word);
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::vector<std::string_view> split(std::string_view text, char separator);
// Splits the text at newlines. A final newline ends the last line and does not start an empty one.
std::vector<std::string_view> split_lines(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);
// Adds a newline to text that is not empty and lacks one.
std::string with_final_newline(std::string text);

// Returns the count with its noun, as in "1 test" or "2 tests".
std::string pluralize(size_t count, std::string_view noun);

// Joins the first `max_items` items and counts the rest, as in "a, b, c and 4 more".
std::string abbreviated_list(const std::vector<std::string>& items, size_t max_items);

template <typename Map>
std::vector<std::string> keys_of(const Map& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.emplace_back(entry.first);
  return keys;
}

// Returns whether `typed` is `word` with at most one typo, or two if the word is long. It is always false for
// a word of under five letters, which is too close to other words to tell.
bool is_misspelling(std::string_view typed, std::string_view word);

// Returns the candidate that `word` is most likely a misspelling of, or null if no candidate is close.
const std::string* nearest_word(std::string_view word, const std::vector<std::string>& candidates);

// Returns a clause to end an error message with: "did you mean 'x'?" if a candidate is close to `word`, and
// otherwise a list of all the candidates.
std::string suggestion(std::string_view word, const std::vector<std::string>& candidates);

// Returns the word quoted for a POSIX shell, or unchanged if it needs no quotes.
std::string shell_quote(std::string_view word);

}  // namespace judge
