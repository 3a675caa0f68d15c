#include "judge/core/support/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace judge {
namespace {

// Returns the Levenshtein distance between two strings. It keeps only one row of the usual table.
size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_word_character);
}

bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return result;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines = split(text, '\n');
  if (lines.back().empty()) lines.pop_back();
  return lines;
}

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::format("{}", fmt::join(parts, separator));
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  return result.append(text);
}

std::string with_final_newline(std::string text) {
  if (!text.empty() && text.back() != '\n') text += '\n';
  return text;
}

std::string pluralize(size_t count, std::string_view noun) {
  return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

bool is_misspelling(std::string_view typed, std::string_view word) {
  constexpr size_t kMinLength = 5;
  constexpr size_t kLongLength = 10;
  if (word.size() < kMinLength || typed.size() > word.size() + 2) return false;
  const std::string lower = lower_case(typed);
  const size_t edits = edit_distance(lower, word);
  // Swapping two letters takes two edits, but is a single typo.
  return edits <= 1 ||
         (edits == 2 && (word.size() >= kLongLength || std::ranges::is_permutation(lower, word)));
}

const std::string* nearest_word(std::string_view word, const std::vector<std::string>& candidates) {
  constexpr size_t kMaxComparedLength = 64;
  const std::string typed = lower_case(word.substr(0, kMaxComparedLength));
  const std::string* nearest = nullptr;
  // A candidate has to be nearer than this starting value, which grows with the length of the word.
  size_t best_distance = std::min(typed.size(), typed.size() / 3 + 2);
  for (const std::string& candidate : candidates) {
    // If one word is a prefix of the other, their distance counts as at most 2.
    const bool is_prefix_match = candidate.size() > 2 && typed.size() > 2 &&
                                 (typed.starts_with(candidate) || candidate.starts_with(typed));
    const size_t distance =
        std::min(edit_distance(typed, lower_case(candidate)), is_prefix_match ? 2 : best_distance);
    if (distance < best_distance) {
      best_distance = distance;
      nearest = &candidate;
    }
  }
  return nearest;
}

std::string suggestion(std::string_view word, const std::vector<std::string>& candidates) {
  if (candidates.empty()) return "there are none";
  const std::string* nearest = nearest_word(word, candidates);
  return nearest != nullptr ? "did you mean '" + *nearest + "'?"
                            : "expected one of: " + join(candidates, ", ");
}

std::string shell_quote(std::string_view word) {
  const bool needs_no_quotes = !word.empty() && std::ranges::all_of(word, [](char c) {
    return is_word_character(c) || contains("+-./:=@%,", {&c, 1});
  });
  return needs_no_quotes ? std::string(word) : "'" + replace_all(word, "'", "'\\''") + "'";
}

bool has_item(const std::vector<std::string>& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

std::string abbreviated_list(const std::vector<std::string>& items, size_t max_items) {
  if (items.size() <= max_items) return join(items, ", ");
  return join({items.begin(), items.begin() + static_cast<std::ptrdiff_t>(max_items)}, ", ") + " and " +
         std::to_string(items.size() - max_items) + " more";
}

}  // namespace judge
