#include "judge/audit/source_tokens.h"

#include "judge/support/text.h"
#include "judge/toolchain/source_scan.h"

namespace judge {
namespace {

size_t token_length(std::string_view rest) {
  size_t length = 1;
  if (is_digit(rest[0])) {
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
  constexpr size_t kLongestList = 60;
  int depth = 0;
  int parentheses = 0;
  for (size_t at = open; at < std::min(tokens.size(), open + kLongestList); ++at) {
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

}  // namespace

std::vector<SourceToken> source_tokens(std::string_view source, Syntax syntax) {
  const std::string code = blank_out_prose(source, syntax);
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
    if (tokens[at].text == "<" && !tokens[at].is_bracket && is_identifier(tokens[at - 1].text))
      mark_template(tokens, at);
    if (tokens[at].text == "&&" && (tokens[at - 1].text == "auto" || tokens[at - 1].is_bracket))
      tokens[at].is_bracket = true;
  }
  return tokens;
}

}  // namespace judge
