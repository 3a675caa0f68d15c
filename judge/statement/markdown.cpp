#include "judge/statement/markdown.h"

#include <fmt/format.h>
#include <md4c.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <vector>

#include "judge/core/support/error.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

// The offsets of the dollar signs and carets in the source that are neither in code nor escaped.
struct ProseMarks {
  std::string_view source;
  // The dollar signs are grouped by Markdown block, since no formula spans two blocks.
  std::vector<std::vector<size_t>> dollars{1};
  std::vector<size_t> carets;

  void add(std::string_view text) {
    // Ignore text that does not point into the source, such as the line breaks that md4c supplies itself.
    if (std::less()(text.data(), source.data()) || !std::less()(text.data(), source.data() + source.size()))
      return;
    const auto start = static_cast<size_t>(text.data() - source.data());
    for (size_t at = start; at < start + text.size(); ++at) {
      if (source[at] != '$' && source[at] != '^') continue;
      const size_t backslashes = at - (source.substr(0, at).find_last_not_of('\\') + 1);
      if (backslashes % 2 != 0) continue;
      std::vector<size_t>& offsets = source[at] == '$' ? dollars.back() : carets;
      offsets.push_back(at);
    }
  }
};

// The argument has to be null-terminated, because md4c 0.4.8 reads one byte past the end when it looks for a
// link's closing bracket.
ProseMarks find_prose_marks(const std::string& markdown) {
  const auto on_block = [](MD_BLOCKTYPE, void*, void* marks) {
    static_cast<ProseMarks*>(marks)->dollars.emplace_back();
    return 0;
  };
  const auto on_span = [](MD_SPANTYPE, void*, void*) { return 0; };
  const auto on_text = [](MD_TEXTTYPE type, const MD_CHAR* text, MD_SIZE size, void* marks) {
    if (type == MD_TEXT_NORMAL) static_cast<ProseMarks*>(marks)->add({text, size});
    return 0;
  };
  const MD_PARSER parser{0, MD_FLAG_NOHTML, on_block, on_block, on_span, on_span, on_text, nullptr, nullptr};
  ProseMarks marks{markdown};
  if (md_parse(markdown.c_str(), static_cast<MD_SIZE>(markdown.size()), &parser, &marks) != 0)
    throw JudgeError("the statement's Markdown cannot be read");
  return marks;
}

// Applies the rule by which pandoc and GitHub recognise a formula: there is no space just inside either
// dollar sign, and no digit just after the closing one.
bool is_tight_formula(std::string_view inside, std::string_view after) {
  return !is_space(inside.front()) && !is_space(inside.back()) && (after.empty() || !is_digit(after.front()));
}

// Recognises a formula with spaces inside its dollar signs, such as "$ n \le 5 $", which many authors write.
// It differs from the text between two prices by having TeX commands, operators, or single letters and no
// words.
bool is_padded_formula(std::string_view inside, std::string_view after) {
  const auto is_command = [](char first, char second) { return first == '\\' && is_letter(second); };
  if (std::ranges::adjacent_find(inside, is_command) != inside.end()) return true;
  const auto is_word = [](char first, char second) { return is_letter(first) && is_letter(second); };
  const bool has_words = std::ranges::adjacent_find(inside, is_word) != inside.end();
  const auto starts_with = [](std::string_view text, auto predicate) {
    const size_t first = text.find_first_not_of(' ');
    return first != std::string_view::npos && predicate(text[first]);
  };
  if (starts_with(inside, is_word_character) && !starts_with(after, is_digit)) {
    const bool is_padded_evenly = is_space(inside.front()) && is_space(inside.back());
    const bool has_operator =
        inside.find_first_of("+=<>") != std::string_view::npos || trim(inside).ends_with(')');
    if (has_words ? is_padded_evenly && has_operator : is_padded_evenly || has_operator) return true;
  }
  return !has_words && (inside.find_first_of("^_{") != std::string_view::npos ||
                        (!is_digit(inside.front()) && std::ranges::any_of(inside, is_letter)));
}

// Returns the offsets of the dollar signs in one block that do not open or close a formula. Unambiguous
// formulas are paired first, and padded formulas among the remaining signs.
std::vector<size_t> literal_dollars(std::string_view source, const std::vector<size_t>& dollars) {
  std::vector<bool> is_paired(dollars.size());
  const auto is_doubled = [&](size_t index) {
    return index + 1 < dollars.size() && dollars[index + 1] == dollars[index] + 1;
  };
  for (const auto is_formula : {is_tight_formula, is_padded_formula}) {
    for (size_t open = 0; open + 1 < dollars.size(); ++open) {
      if (is_paired[open] || is_paired[open + 1]) continue;
      size_t close = open + 1;
      if (is_doubled(open)) {
        // Skip to the end of a $$ formula, which may contain inline formulas in its \text.
        close = open + 2;
        while (close < dollars.size() && !is_doubled(close)) ++close;
        ++close;
        if (close >= dollars.size()) continue;
      } else if (!is_formula(source.substr(dollars[open] + 1, dollars[close] - dollars[open] - 1),
                             source.substr(dollars[close] + 1))) {
        continue;
      }
      for (size_t index = open; index <= close; ++index) is_paired[index] = true;
    }
  }
  std::vector<size_t> literal;
  for (size_t index = 0; index < dollars.size(); ++index) {
    if (!is_paired[index]) literal.push_back(dollars[index]);
  }
  return literal;
}

// Maps an offset in the source to the length of the text to replace there, and the new text.
using Replacements = std::map<size_t, std::pair<size_t, std::string>>;

// Returns the "[^name]" at the start of the text, or an empty string if there is none.
std::string_view footnote_mark(std::string_view text) {
  constexpr size_t kMaxMarkLength = 100;
  const size_t end = text.substr(0, kMaxMarkLength).find_first_of("] \n$", 2);
  return text.starts_with("[^") && end != std::string_view::npos && text[end] == ']' ? text.substr(0, end + 1)
                                                                                     : "";
}

// Numbers the footnotes in the order of their first use. A mark without a definition is left as it is.
Replacements footnote_numbers(std::string_view source, const std::vector<size_t>& carets) {
  Replacements replacements;
  // This maps each footnote mark to the offset of its definition.
  std::map<std::string_view, size_t> definitions;
  for (const std::string_view line : split_lines(source)) {
    if (const std::string_view mark = footnote_mark(line);
        !mark.empty() && line.substr(mark.size()).starts_with(':'))
      definitions.emplace(mark, static_cast<size_t>(line.data() - source.data()));
  }
  std::map<std::string_view, size_t> numbers;
  for (const size_t caret : carets) {
    const auto definition =
        caret > 0 ? definitions.find(footnote_mark(source.substr(caret - 1))) : definitions.end();
    if (definition == definitions.end() || definition->second == caret - 1) continue;
    const std::string_view mark = definition->first;
    const size_t number = numbers.emplace(mark, numbers.size() + 1).first->second;
    replacements[caret - 1] = {mark.size(), fmt::format("\\[{}\\]", number)};
    replacements[definition->second] = {mark.size() + 1, fmt::format("\n\\[{}\\]", number)};
  }
  return replacements;
}

std::optional<PictureLayout::Length> parse_length(const std::string& text) {
  constexpr double kMaxPixels = 2000;
  static const std::map<std::string, double> kPixelsInUnit{
      {"", 1},           {"px", 1},         {"in", 96}, {"cm", 96 / 2.54},
      {"mm", 96 / 25.4}, {"pt", 96 / 72.0}, {"em", 15}, {"ex", 7}};
  char* unit = nullptr;
  const double number = std::strtod(text.c_str(), &unit);
  if (!(number > 0)) return std::nullopt;
  if (unit == std::string_view("%")) return PictureLayout::Length{std::min(number / 100, 1.0), true};
  const auto pixels = kPixelsInUnit.find(unit);
  if (pixels == kPixelsInUnit.end()) return std::nullopt;
  return PictureLayout::Length{std::min(number * pixels->second, kMaxPixels)};
}

std::string with_replacements(const std::string& source, const Replacements& replacements) {
  std::string result;
  size_t copied = 0;
  for (const auto& [at, replacement] : replacements) {
    if (at < copied) continue;
    result.append(source, copied, at - copied).append(replacement.second);
    copied = at + replacement.first;
  }
  return result.append(source, copied);
}

}  // namespace

std::string with_literal_dollars_escaped(std::string_view markdown) {
  const std::string source(markdown);
  const ProseMarks marks = find_prose_marks(source);
  Replacements replacements;
  for (const std::vector<size_t>& dollars : marks.dollars) {
    for (const size_t at : literal_dollars(source, dollars)) replacements[at] = {1, "\\$"};
  }
  return with_replacements(source, replacements);
}

std::string with_numbered_footnotes(std::string_view markdown) {
  const std::string source(markdown);
  return with_replacements(source, footnote_numbers(source, find_prose_marks(source).carets));
}

PictureLayout take_picture_layout(std::string_view& text) {
  constexpr size_t kMaxLayoutLength = 100;
  constexpr double kMaxScale = 10;
  const size_t end = text.substr(0, kMaxLayoutLength).find('}');
  if (!text.starts_with('{') || end == std::string_view::npos) return {};
  PictureLayout layout;
  for (const std::string_view word : split(trim(text.substr(1, end - 1)), ' ')) {
    const std::optional<PictureLayout::Length> length =
        parse_length(std::string(word.substr(word.find('=') + 1)));
    if (word == ".right") {
      layout.is_illustration = true;
    } else if (length && word.starts_with("width=")) {
      layout.width = length;
    } else if (length && !length->is_share && word.starts_with("height=")) {
      layout.height = length;
    } else if (length && word.starts_with("scale=")) {
      layout.scale = std::min(length->value, kMaxScale);
    } else {
      return {};
    }
  }
  text.remove_prefix(end + 1);
  if (layout.is_illustration && !layout.width) layout.width = {0.3, true};
  return layout;
}

}  // namespace judge
