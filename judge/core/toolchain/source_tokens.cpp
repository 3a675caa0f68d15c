#include "judge/core/toolchain/source_tokens.h"

#include "judge/core/support/text.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {
namespace {

size_t token_length(std::string_view rest) {
  size_t length = 1;
  if (starts_number(rest)) {
    const auto continues = [&](char c, char before) {
      return is_word_character(c) || c == '.' || c == '\'' ||
             ((c == '-' || c == '+') && (before == 'e' || before == 'E') && !rest.starts_with("0x"));
    };
    while (length < rest.size() && continues(rest[length], rest[length - 1])) ++length;
  } else if (is_word_character(rest[0])) {
    while (length < rest.size() && is_word_character(rest[length])) ++length;
  } else {
    for (const std::string_view symbol :
         {"<<=", ">>=", "<=>", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "->", "::"}) {
      if (rest.starts_with(symbol)) return symbol.size();
    }
  }
  return length;
}

// Marks the brackets of a list of template arguments, if what follows the < at `open` looks like one.
void mark_template(std::vector<SourceToken>& tokens, size_t open) {
  constexpr size_t kMaxListLength = 60;
  int depth = 0;
  int parentheses = 0;
  for (size_t at = open; at < std::min(tokens.size(), open + kMaxListLength); ++at) {
    const std::string_view text = tokens[at].text;
    depth += text == "<" ? 1 : text == ">" ? -1 : text == ">>" ? -2 : 0;
    parentheses += text == "(" ? 1 : text == ")" ? -1 : 0;
    const bool fits = is_word_character(text.front())
                          ? text != "and" && text != "or"
                          : text == ">>" || text == "::" || (text.size() == 1 && contains("<>,*&()+-", text));
    if (!fits || parentheses < 0) return;
    if (depth > 0) continue;
    if (parentheses > 0) return;
    for (size_t inside = open; inside <= at; ++inside)
      tokens[inside].is_bracket |= tokens[inside].text == "<" || tokens[inside].text == ">";
    return;
  }
}

// Puts back the expressions in an f-string's braces, up to any format.
void restore_fields(std::string_view source, std::string& code) {
  for (size_t at = code.find_first_of("\"'"); at != std::string::npos;
       at = code.find_first_of("\"'", at + 1)) {
    const size_t open = at;
    while (at + 1 < code.size() && code[at + 1] == code[open] && at < open + 2) ++at;
    if (at == open + 1) continue;  // An empty string.
    const size_t close = std::min(code.find(code[open], at + 1), code.size());
    const std::string prefix = lower_case(
        std::string_view(code).substr(open - std::min<size_t>(open, 2), std::min<size_t>(open, 2)));
    const bool formatted = prefix == "rf" || prefix == "fr" ||
                           (prefix.ends_with('f') && (prefix.size() == 1 || !is_word_character(prefix[0])));
    int depth = 0;
    for (size_t i = at + 1; formatted && i < close; ++i) {
      const char c = source[i];
      if (depth == 0 && c == '{' && source[i + 1] == '{') {
        ++i;
      } else if (depth == 0) {
        depth = c == '{' ? 1 : 0;
      } else if (c == '"' || c == '\'') {
        i = std::min(close, source.find(c, i + 1));
      } else {
        depth += contains("([{", {&c, 1}) ? 1 : contains(")]}", {&c, 1}) || (c == ':' && depth == 1) ? -1 : 0;
        if (depth > 0) code[i] = c;
      }
    }
    at = close + (at - open);
  }
}

}  // namespace

bool starts_number(std::string_view text) {
  return is_digit(text[0]) || (text.size() > 1 && text[0] == '.' && is_digit(text[1]));
}

std::vector<SourceToken> plain_tokens(std::string_view source, const Language& language) {
  std::string code = blank_comments_and_literals(source, language);
  if (language.syntax == Syntax::python) restore_fields(source, code);
  std::vector<SourceToken> tokens;
  for (const std::string_view token : tokens_of(code)) {
    const auto offset = static_cast<size_t>(token.data() - code.data());
    tokens.push_back({source.substr(offset, token.size()), offset});
  }
  return tokens;
}

std::vector<SourceToken> source_tokens(std::string_view source, Syntax syntax) {
  std::string code = blank_comments_and_literals(source, syntax);
  if (syntax == Syntax::python) restore_fields(source, code);
  std::vector<SourceToken> tokens;
  for (size_t at = 0; at < code.size();) {
    const std::string_view rest = std::string_view(code).substr(at);
    if (is_space(rest[0])) {
      ++at;
    } else if (rest[0] == '#' && !trim(rest.substr(1, rest.find('\n'))).starts_with("define")) {
      at += std::min(rest.find('\n'), rest.size());
    } else {
      tokens.push_back({source.substr(at, token_length(rest)), at});
      at += tokens.back().text.size();
    }
  }
  for (size_t at = 1; syntax == Syntax::c && at < tokens.size(); ++at) {
    // Taking a template for a comparison costs only a mutant that does not compile.
    const bool spaced = source.substr(tokens[at].offset - 1, 3) == " < ";
    if (tokens[at].text == "<" && !tokens[at].is_bracket && !spaced && is_identifier(tokens[at - 1].text))
      mark_template(tokens, at);
    if (tokens[at].text == "&&" && (tokens[at - 1].text == "auto" || tokens[at - 1].is_bracket))
      tokens[at].is_bracket = true;
  }
  return tokens;
}

}  // namespace judge
