#include "judge/core/input/tex.h"

#include <fmt/format.h>

#include <map>

#include "judge/core/input/tokens.h"
#include "judge/core/support/text.h"

namespace judge::input {
namespace {

// Typesets names like x, x1 and x_i as a letter with an optional subscript, and any other name as an italic
// word.
std::string name_in_tex(const std::string& name) {
  const std::string index = name.substr(name.size() > 1 && name[1] == '_' ? 2 : 1);
  const bool is_number = index.find_first_not_of("0123456789") == std::string::npos;
  if (is_letter(name[0]) && name.size() == 1) return name;
  if (is_letter(name[0]) && !index.empty() &&
      (is_number || (name[1] == '_' && index.size() == 1 && index != "_")))
    return fmt::format("{}_{{{}}}", name[0], index);
  return "\\mathit{" + replace_all(name, "_", "\\_") + "}";
}

std::string number_in_tex(const std::string& text) {
  std::string number = replace_all(lower_case(text), "_", "\\,");
  const size_t e = number.find('e');
  if (e == std::string::npos) return number;
  return fmt::format("{}10^{{{}}}", number.substr(0, e) == "1" ? "" : number.substr(0, e) + " \\cdot ",
                     number.substr(e + 1));
}

// Converts an expression to TeX token by token. It needs no syntax tree, since only powers, brackets and
// calls have structure in the output.
class Typesetter {
 public:
  explicit Typesetter(std::string_view source) : tokens_({std::string(source)}) {}

  std::string run() && {
    const std::string tex = sequence();
    return has_text_ ? "" : tex;
  }

 private:
  // Converts the tokens up to the next closing bracket, which is consumed, or up to the end.
  std::string sequence() {
    static const std::map<std::string, std::string> kOperators{{"*", " \\cdot "},
                                                               {"%", " \\bmod "},
                                                               {"<=", " \\le "},
                                                               {">=", " \\ge "},
                                                               {"==", " = "},
                                                               {"!=", " \\ne "},
                                                               {"<", " < "},
                                                               {">", " > "},
                                                               {"+", " + "},
                                                               {",", ", "},
                                                               {"..", " \\ldots "},
                                                               {"and", " \\text{ and } "},
                                                               {"or", " \\text{ or } "},
                                                               {"not", "\\text{not } "}};
    std::string tex;
    while (tokens_.peek().kind != Token::Kind::end && !tokens_.accept(")") && !tokens_.accept("]")) {
      const auto found =
          tokens_.peek().kind != Token::Kind::text ? kOperators.find(tokens_.peek().text) : kOperators.end();
      if (found == kOperators.end()) {
        tex += power();
      } else {
        tokens_.next();
        tex += found->second;
      }
    }
    return tex;
  }

  std::string power() {
    std::string tex = operand();
    if (!tokens_.accept("^")) return tex;
    std::string exponent = tokens_.accept("-") ? "-" : "";
    exponent += tokens_.accept("(") ? sequence() : power();
    if (contains(tex, "^")) tex = "{" + tex + "}";
    if (exponent.size() != 1) exponent = "{" + exponent + "}";
    return fmt::format("{}^{}", tex, exponent);
  }

  std::string operand() {
    const Token token = tokens_.next();
    has_text_ |= token.kind == Token::Kind::text;
    if (token.kind == Token::Kind::number) return number_in_tex(token.text);
    if (token.text == "(") return "(" + sequence() + ")";
    if (token.text == "[") return "[" + sequence() + "]";
    if (token.kind != Token::Kind::name) return token.text;
    if (!tokens_.accept("(")) return name_in_tex(token.text);
    const std::string inner = sequence();
    if (token.text == "abs" || token.text == "len") return "\\lvert " + inner + " \\rvert ";
    if (token.text == "sqrt") return "\\lfloor\\sqrt{" + inner + "}\\rfloor ";
    return fmt::format("\\mathrm{{{}}}({})", replace_all(token.text, "_", "\\_"), inner);
  }

  Tokens tokens_;
  bool has_text_ = false;
};

}  // namespace

std::string tex_of(std::string_view source) { return std::string(trim(Typesetter(source).run())); }

}  // namespace judge::input
