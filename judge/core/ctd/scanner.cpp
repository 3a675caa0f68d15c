#include "judge/core/ctd/scanner.h"

#include <algorithm>
#include <array>

#include "judge/core/support/text.h"

namespace judge::ctd {
namespace {

// The language needs no space between keywords, so the longest one that fits is taken. Each keyword here
// comes before those that it starts with.
constexpr std::array<std::string_view, 25> kKeywords{
    "ISEOF",  "MATCH", "UNIQUE", "INARRAY", "STRLEN", "SPACE", "NEWLINE",   "EOF",  "INT",
    "FLOATP", "FLOAT", "STRING", "REGEX",   "ASSERT", "SET",   "UNSET",     "REPI", "REP",
    "WHILEI", "WHILE", "IF",     "ELSE",    "END",    "FIXED", "SCIENTIFIC"};
constexpr std::array<std::string_view, 6> kLongSymbols{"&&", "||", "<=", ">=", "==", "!="};

class Scanner {
 public:
  Scanner(std::string_view text, const std::string& file) : rest_(text), where_{file, 1, 1} {
    if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
  }

  Token next() {
    while (!rest_.empty() && (is_space(peek()) || peek() == '#'))
      take(peek() == '#' ? std::min(rest_.find('\n'), rest_.size()) : 1);
    const Location start = where_;
    if (rest_.empty()) return {Token::Kind::end, "", start};
    if (peek() == '"') return {Token::Kind::string, string_contents(), start};
    if (is_digit(peek())) return number();
    if (is_lower(peek()))
      return {Token::Kind::name, take_while([](char c) { return is_lower(c) || is_digit(c); }), start};
    for (const std::string_view keyword : kKeywords) {
      if (rest_.starts_with(keyword)) return {Token::Kind::keyword, take(keyword.size()), start};
    }
    const bool is_long = std::ranges::count(kLongSymbols, rest_.substr(0, 2)) > 0;
    return {Token::Kind::symbol, take(is_long ? 2 : 1), start};
  }

 private:
  static bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
  static bool is_octal(char c) { return c >= '0' && c <= '7'; }

  [[nodiscard]] char peek(size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }

  std::string take(size_t count) {
    std::string taken(rest_.substr(0, count));
    rest_.remove_prefix(taken.size());
    for (const char c : taken) {
      where_.line += c == '\n' ? 1 : 0;
      where_.column = c == '\n' ? 1 : where_.column + 1;
    }
    return taken;
  }

  std::string take_while(bool (*belongs)(char)) {
    return take(static_cast<size_t>(std::ranges::find_if_not(rest_, belongs) - rest_.begin()));
  }

  Token number() {
    Token token{Token::Kind::integer, "", where_};
    token.text = take_while(is_digit);
    if (peek() == '.') {
      token.kind = Token::Kind::real;
      token.text += take(1);
      token.text += take_while(is_digit);
    }
    const size_t prefix = peek(1) == '+' || peek(1) == '-' ? 2 : 1;
    if ((peek() == 'e' || peek() == 'E') && is_digit(peek(prefix))) {
      token.kind = Token::Kind::real;
      token.text += take(prefix);
      token.text += take_while(is_digit);
    }
    return token;
  }

  // Reads what follows a backslash. Before an ordinary character the backslash stays, which lets a regular
  // expression write \( for a bracket.
  std::string escape() {
    constexpr std::string_view kLetters = "ntrbf\"\\";
    constexpr std::string_view kMeanings = "\n\t\r\b\f\"\\";
    if (is_octal(peek())) {
      int code = 0;
      for (int digits = 0; digits < 3 && is_octal(peek()); ++digits) code = code * 8 + (take(1)[0] - '0');
      if (code > UINT8_MAX) throw UserError(where_, "an octal escape can be at most \\377");
      return {static_cast<char>(code)};
    }
    const std::string escaped = take(1);
    if (escaped == "\n") return "";
    const size_t known = escaped.empty() ? std::string_view::npos : kLetters.find(escaped);
    return known == std::string_view::npos ? "\\" + escaped : std::string(1, kMeanings[known]);
  }

  std::string string_contents() {
    const Location start = where_;
    std::string contents;
    take(1);
    while (!rest_.empty()) {
      const std::string next = take(1);
      if (next == "\"") return contents;
      contents += next == "\\" ? escape() : next;
    }
    throw UserError(start, "this string has no closing quote");
  }

  std::string_view rest_;
  Location where_;
};

}  // namespace

std::vector<Token> scan(std::string_view text, const std::string& file) {
  if (text.size() > kMaxProgramBytes)
    throw UserError({file}, "a checktestdata program may have at most 1 MiB");
  Scanner scanner(text, file);
  std::vector<Token> tokens{scanner.next()};
  while (tokens.back().kind != Token::Kind::end) tokens.push_back(scanner.next());
  return tokens;
}

}  // namespace judge::ctd
