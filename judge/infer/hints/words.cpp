#include "judge/infer/hints/words.h"

#include <algorithm>
#include <utility>

#include "judge/core/support/text.h"
#include "judge/infer/hints/plain_text.h"

namespace judge::infer {
namespace {

class WordSplitter {
 public:
  explicit WordSplitter(std::string_view text) : rest_(text) {}

  std::vector<Word> all() {
    std::vector<Word> words;
    Word next{.starts_line = true};
    while (!rest_.empty()) {
      const char c = rest_.front();
      if (is_space(c) || c == kMathStart || c == kMathEnd) {
        in_math_ = c == kMathStart || (in_math_ && c != kMathEnd);
        next.follows_space |= is_space(c);
        next.starts_line |= c == '\n';
        take(1);
        continue;
      }
      next.is_math = in_math_;
      read(next);
      words.push_back(std::exchange(next, {}));
    }
    return words;
  }

 private:
  [[nodiscard]] char peek(size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }

  std::string take(size_t count) {
    std::string taken(rest_.substr(0, count));
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string take_while(bool (*belongs)(char)) {
    return take(static_cast<size_t>(std::ranges::find_if_not(rest_, belongs) - rest_.begin()));
  }

  // Takes the text up to a closing character, if that comes soon and on the same line.
  std::optional<std::string> take_enclosed(char closing) {
    constexpr size_t kMaxLength = 40;
    const size_t end = rest_.substr(0, kMaxLength).find_first_of(std::string{closing, '\n'}, 1);
    if (end == std::string_view::npos || rest_[end] != closing) return std::nullopt;
    std::string inner = take(end + 1).substr(1, end - 1);
    std::erase_if(inner, [](char c) { return c == kMathStart || c == kMathEnd; });
    return inner;
  }

  [[nodiscard]] bool at_group_of_thousands() const {
    return (peek() == ' ' || peek() == ',') && peek(1) == '0' && is_digit(peek(2)) && is_digit(peek(3)) &&
           !is_digit(peek(4));
  }

  std::string number() {
    std::string text = take_while(is_digit);
    while (at_group_of_thousands()) text += take(4).substr(1);
    // The dot in 2.10^5 is a multiplication sign.
    if (rest_.starts_with(".10^")) return text;
    if (peek() == '.' && is_digit(peek(1))) {
      text += take(1);
      text += take_while(is_digit);
    }
    if (peek() == 'e' && is_digit(peek(1))) {
      text += take(1);
      text += take_while(is_digit);
    }
    return text;
  }

  std::string subscript() {
    std::string text;
    if (peek() == '_') {
      take(peek(1) == ' ' ? 2 : 1);
      if (peek() == '{') {
        text = take_enclosed('}').value_or("");
      } else {
        // A subscript without braces ends before the next name, as in c_1c_2.
        while ((is_letter(peek()) || is_digit(peek())) && (text.empty() || peek(1) != '_')) text += take(1);
      }
    }
    while (peek() == '[') {
      const std::optional<std::string> index = take_enclosed(']');
      if (!index) break;
      text += (text.empty() ? "" : ",") + *index;
    }
    std::erase_if(text, [](char c) { return c == ' ' || c == '{'; });
    return text;
  }

  void read(Word& word) {
    const char c = peek();
    const bool may_quote =
        c == '"' || (c == '\'' && (word.follows_space || word.starts_line || peek(2) == c));
    if (const std::optional<std::string> quoted = may_quote ? take_enclosed(c) : std::nullopt) {
      word.kind = Word::Kind::quoted;
      word.text = replace_all(*quoted, "\"", "");
    } else if (is_digit(c)) {
      word.kind = Word::Kind::number;
      word.text = number();
    } else if (is_letter(c)) {
      word.kind = Word::Kind::name;
      word.text = take_while([](char next) { return is_letter(next) || is_digit(next); });
      if (rest_.starts_with("'_")) word.text += take(1).replace(0, 1, "p");
      word.subscript = subscript();
    } else if (rest_.starts_with("..")) {
      take_while([](char next) { return next == '.'; });
      word.text = "...";
    } else if (rest_.starts_with("--")) {
      take_while([](char next) { return next == '-'; });
      word.text = "---";
    } else {
      word.text = take(peek(1) == '=' && contains("<>!=", rest_.substr(0, 1)) ? 2 : 1);
    }
  }

  std::string_view rest_;
  bool in_math_ = false;
};

}  // namespace

bool Word::is(std::string_view alternatives) const {
  if (kind == Kind::quoted || !subscript.empty()) return false;
  const auto matches = [](char wanted, char c) {
    return wanted == c || (is_letter(c) && wanted == (c | ' '));
  };
  while (!alternatives.empty()) {
    const std::string_view first = alternatives.substr(0, alternatives.find(' '));
    if (std::ranges::equal(first, text, matches)) return true;
    alternatives.remove_prefix(std::min(first.size() + 1, alternatives.size()));
  }
  return false;
}

bool Word::is_variable() const {
  if (kind != Kind::name) return false;
  if (!subscript.empty() || text.size() == 1 || std::ranges::any_of(text, is_digit)) return true;
  if (is_math) return !is("sum in min max gcd");
  const bool lost_its_subscript = text.size() == 3 && text.ends_with("ij");
  return lost_its_subscript ||
         (text.size() == 2 &&
          !is("an as at be by do go he if in is it me my no of on or so th to up us we de en et la le un"));
}

std::vector<Word> split_words(std::string_view text) { return WordSplitter(text).all(); }

bool has_word(WordSpan words, std::string_view alternatives) {
  return std::ranges::any_of(words, [&](const Word& word) { return word.is(alternatives); });
}

}  // namespace judge::infer
