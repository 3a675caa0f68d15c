#include "judge/core/toolchain/source_tokens.h"

#include "judge/core/support/text.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {
namespace {

// Returns the length of the number, name or operator that `rest` starts with.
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

// Sets `is_bracket` on the < at `open` and on the angle brackets up to its match, if the tokens between them
// look like template arguments.
void mark_template(std::vector<SourceToken>& tokens, size_t open) {
  constexpr size_t kMaxListLength = 60;
  int depth = 0;
  int parentheses = 0;
  for (size_t at = open; at < std::min(tokens.size(), open + kMaxListLength); ++at) {
    const std::string_view text = tokens[at].text;
    if (text == "<") ++depth;
    if (text == ">") --depth;
    if (text == ">>") depth -= 2;
    if (text == "(") ++parentheses;
    if (text == ")") --parentheses;
    const bool can_be_in_template =
        is_word_character(text.front())
            ? text != "and" && text != "or"
            : text == ">>" || text == "::" || (text.size() == 1 && contains("<>,*&()+-", text));
    if (!can_be_in_template || parentheses < 0) return;
    if (depth > 0) continue;
    if (parentheses > 0) return;
    for (size_t inside = open; inside <= at; ++inside)
      tokens[inside].is_bracket |= tokens[inside].text == "<" || tokens[inside].text == ">";
    return;
  }
}

// Copies the expressions in the braces of Python f-strings from `source` back into `code`, in which literals
// have been blanked. Format specifications stay blank.
void restore_f_string_fields(std::string_view source, std::string& code) {
  for (size_t at = code.find_first_of("\"'"); at != std::string::npos;
       at = code.find_first_of("\"'", at + 1)) {
    const size_t open = at;
    while (at + 1 < code.size() && code[at + 1] == code[open] && at < open + 2) ++at;
    // Exactly two quotes in a row are an empty string.
    if (at == open + 1) continue;
    const size_t close = std::min(code.find(code[open], at + 1), code.size());
    const size_t prefix_length = std::min<size_t>(open, 2);
    const std::string prefix = lower_case(std::string_view(code).substr(open - prefix_length, prefix_length));
    const bool is_f_string = prefix == "rf" || prefix == "fr" ||
                             (prefix.ends_with('f') && (prefix.size() == 1 || !is_word_character(prefix[0])));
    int depth = 0;
    for (size_t i = at + 1; is_f_string && i < close; ++i) {
      const char c = source[i];
      if (depth == 0 && c == '{' && source[i + 1] == '{') {
        ++i;
      } else if (depth == 0) {
        depth = c == '{' ? 1 : 0;
      } else if (c == '"' || c == '\'') {
        i = std::min(close, source.find(c, i + 1));
      } else {
        const bool starts_format = c == ':' && depth == 1;
        if (contains("([{", {&c, 1})) ++depth;
        if (contains(")]}", {&c, 1}) || starts_format) --depth;
        if (depth > 0) code[i] = c;
      }
    }
    // Move to the last of the closing quotes, which are as many as the opening ones.
    at = close + (at - open);
  }
}

}  // namespace

bool starts_number(std::string_view text) {
  return is_digit(text[0]) || (text.size() > 1 && text[0] == '.' && is_digit(text[1]));
}

std::vector<SourceToken> plain_tokens(std::string_view source, const Language& language) {
  std::string code = blank_comments_and_literals(source, language);
  if (language.syntax == Syntax::python) restore_f_string_fields(source, code);
  std::vector<SourceToken> tokens;
  for (const std::string_view token : tokens_of(code)) {
    const auto offset = static_cast<size_t>(token.data() - code.data());
    tokens.push_back({source.substr(offset, token.size()), offset});
  }
  return tokens;
}

std::vector<SourceToken> source_tokens(std::string_view source, Syntax syntax) {
  std::string code = blank_comments_and_literals(source, syntax);
  if (syntax == Syntax::python) restore_f_string_fields(source, code);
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
    // A < with spaces around it is assumed to be a comparison. In mutation testing, a wrong guess costs only
    // a mutant that does not compile.
    const bool has_spaces_around = source.substr(tokens[at].offset - 1, 3) == " < ";
    if (tokens[at].text == "<" && !tokens[at].is_bracket && !has_spaces_around &&
        is_identifier(tokens[at - 1].text))
      mark_template(tokens, at);
    if (tokens[at].text == "&&" && (tokens[at - 1].text == "auto" || tokens[at - 1].is_bracket))
      tokens[at].is_bracket = true;
  }
  return tokens;
}

}  // namespace judge
