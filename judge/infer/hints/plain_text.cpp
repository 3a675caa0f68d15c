#include "judge/infer/hints/plain_text.h"

#include <algorithm>
#include <map>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::infer {
namespace {

using Replacements = std::vector<std::pair<std::string_view, std::string_view>>;

std::string replace_each(std::string text, const Replacements& replacements) {
  for (const auto& [from, to] : replacements) {
    if (contains(text, from)) text = replace_all(text, from, to);
  }
  return text;
}

// Text that is copied from a page with KaTeX has each subscript and exponent on a line of its own, and a line
// with a zero-width space after each subscript. This puts them back as A_{i} and 10^{9}.
std::string with_scripts_joined(std::string_view text) {
  constexpr std::string_view kZeroWidthSpace = "\xE2\x80\x8B";
  const std::vector<std::string_view> lines = split_lines(text);
  std::string joined;
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = lines[index];
    const bool is_subscript = index + 1 < lines.size() && trim(lines[index + 1]) == kZeroWidthSpace;
    const bool is_exponent =
        joined.ends_with("10 \n") && !line.empty() && line.size() <= 2 && std::ranges::all_of(line, is_digit);
    if (!joined.ends_with(" \n") || (!is_subscript && !is_exponent)) {
      joined.append(line).push_back('\n');
      continue;
    }
    joined.resize(joined.size() - 2);
    joined.append(is_subscript ? "_{" : "^{").append(line).push_back('}');
    if (is_subscript) ++index;
    // The rest of the formula's line follows with a space in front.
    if (index + 1 == lines.size() || !lines[index + 1].starts_with(' ')) joined += '\n';
  }
  return joined;
}

std::string with_ascii_symbols(std::string_view statement) {
  static const Replacements kSymbols{
      {"≤", "<="},       {"≦", "<="},       {"⩽", "<="},       {"≥", ">="},
      {"≧", ">="},       {"⩾", ">="},       {"∈", " in "},     {"≠", "!="},
      {"×", "*"},        {"·", "*"},        {"⋅", "*"},        {"∗", "*"},
      {"−", "-"},        {"–", "-"},        {"—", " --- "},    {"⋯", "..."},
      {"・・・", "..."}, {"⋮", ":"},        {"∑", " sum "},    {"Σ", " sum "},
      {"“", "\""},       {"”", "\""},       {"«", "\""},       {"»", "\""},
      {"‘", "'"},        {"’", "'"},        {"``", "\""},      {"''", "\""},
      {"&le;", "<="},    {"&ge;", ">="},    {"&lt;", "<"},     {"&gt;", ">"},
      {"&nbsp;", " "},   {"<sup>", "^{"},   {"</sup>", "}"},   {"<sub>", "_{"},
      {"</sub>", "}"},   {"<var>", "$"},    {"</var>", "$"},   {"$$$", "$"},
      {"$$", "$"},       {"\\(", "$"},      {"\\)", "$"},      {"\\[", "$"},
      {"\\]", "$"},      {"**", ""},        {"```", ""},       {"{,}", ""},
      {"\\ <", "<"},     {"⁰", "^0"},       {"¹", "^1"},       {"²", "^2"},
      {"³", "^3"},       {"⁴", "^4"},       {"⁵", "^5"},       {"⁶", "^6"},
      {"⁷", "^7"},       {"⁸", "^8"},       {"⁹", "^9"},       {"^1^", "^1"},
      {"ᵢ", "_i"},       {"\\ le", "\\le"}, {"\\ ge", "\\ge"}, {"\\ times", "\\times"},
      {"\\ ne", "\\ne"}, {". . .", "..."},  {" \\ ", " "},     {"\n> ", "\n"}};
  std::string text = without_accents(replace_each(with_scripts_joined(decode_text(statement)), kSymbols));
  std::ranges::replace_if(
      text, [](char c) { return c != '\n' && (c < ' ' || c > '~'); }, ' ');
  return text;
}

// Replaces LaTeX's commands by what they print. It also serves for the mathematics in Markdown.
class LatexReader {
 public:
  explicit LatexReader(bool is_document) : is_document_(is_document) {}

  std::string convert(std::string_view rest, int depth) {
    std::string text;
    while (!rest.empty() && depth < kMaxDepth && work_left_ > 0) {
      const char c = rest.front();
      rest.remove_prefix(1);
      --work_left_;
      if (c == '\\') {
        text += command(rest, depth);
      } else if (c == '%' && is_document_) {
        rest.remove_prefix(std::min(rest.find('\n'), rest.size()));
      } else {
        text += character(c, rest);
      }
    }
    return text;
  }

 private:
  static constexpr int kMaxDepth = 20;

  char character(char c, std::string_view rest) {
    if (c == '$') {
      in_math_ = !in_math_;
      return in_math_ ? kMathStart : kMathEnd;
    }
    if (c == '`') return is_document_ ? '\'' : '"';
    // In a LaTeX document, only an empty line ends a paragraph.
    const bool is_soft_break = c == '\n' && is_document_ && !in_verbatim_ && !rest.starts_with('\n');
    return c == '~' || is_soft_break ? ' ' : c;
  }

  // Takes the next argument in braces off the text, and returns it without the braces.
  static std::string_view argument(std::string_view& rest) {
    if (!rest.starts_with('{')) return "";
    size_t end = 0;
    for (int open = 0; end < rest.size(); ++end) {
      if (rest[end] == '{') ++open;
      if (rest[end] == '}' && --open == 0) break;
    }
    const std::string_view inner = rest.substr(1, end - 1);
    rest.remove_prefix(std::min(end + 1, rest.size()));
    return inner;
  }

  static std::string take_name(std::string_view& rest) {
    const auto letters = static_cast<size_t>(std::ranges::find_if_not(rest, is_letter) - rest.begin());
    std::string name(rest.substr(0, std::max<size_t>(letters, 1)));
    rest.remove_prefix(name.size());
    if (letters > 0 && rest.starts_with('*')) rest.remove_prefix(1);
    return name;
  }

  void define_macro(std::string_view& rest) {
    std::string_view named = argument(rest);
    std::string_view& source = named.empty() ? rest : named;
    if (!source.starts_with('\\')) return;
    source.remove_prefix(1);
    const std::string name = take_name(source);
    if (rest.starts_with('{')) macros_[name] = argument(rest);
  }

  std::string environment(bool begins, std::string_view name) {
    if (name == "verbatim") in_verbatim_ = begins;
    const bool is_section = !name.empty() && name.front() >= 'A' && name.front() <= 'Z';
    return begins && is_section ? "\n" + std::string(name) + "\n" : "\n";
  }

  std::string command(std::string_view& rest, int depth) {
    static const std::map<std::string, std::string> kPrinted{{"le", "<="},
                                                             {"leq", "<="},
                                                             {"leqq", "<="},
                                                             {"leqslant", "<="},
                                                             {"ge", ">="},
                                                             {"geq", ">="},
                                                             {"geqq", ">="},
                                                             {"geqslant", ">="},
                                                             {"lt", "<"},
                                                             {"gt", ">"},
                                                             {"ne", "!="},
                                                             {"neq", "!="},
                                                             {"cdot", "*"},
                                                             {"times", "*"},
                                                             {"dots", "..."},
                                                             {"ldots", "..."},
                                                             {"cdots", "..."},
                                                             {"dotsc", "..."},
                                                             {"vdots", ":"},
                                                             {"sum", " sum "},
                                                             {"ell", "l"},
                                                             {"lvert", "|"},
                                                             {"rvert", "|"},
                                                             {"vert", "|"},
                                                             {"min", "min"},
                                                             {"max", "max"},
                                                             {"gcd", "gcd"},
                                                             {"item", "\n"},
                                                             {"\\", "\n"},
                                                             {"#", "#"},
                                                             {"_", "_"},
                                                             {"%", "%"},
                                                             {"&", "&"},
                                                             {"in", " in "},
                                                             {"InputFile", "\nInput\n"},
                                                             {"OutputFile", "\nOutput\n"},
                                                             {"{", "{"},
                                                             {"}", "}"},
                                                             {"left", ""},
                                                             {"right", ""}};
    const std::string name = take_name(rest);
    if (rest.starts_with("{}")) rest.remove_prefix(2);
    const auto converted_argument = [&] { return convert(argument(rest), depth + 1); };
    if (const auto macro = macros_.find(name); macro != macros_.end())
      return convert(macro->second, depth + 1);
    if (kPrinted.contains(name)) return kPrinted.at(name);
    if (name == "begin" || name == "end") return environment(name == "begin", argument(rest));
    if (name.ends_with("section") || name == "paragraph") return "\n" + converted_argument() + "\n";
    if (name == "texttt" || name == "t") return "\"" + replace_all(converted_argument(), "\"", "") + "\"";
    if (name.ends_with("frac")) {
      const std::string numerator = converted_argument();
      return "(" + numerator + ")/(" + converted_argument() + ")";
    }
    if (name.ends_with("newcommand") || name == "def") define_macro(rest);
    if (name.starts_with("text") && in_math_) return kMathEnd + converted_argument() + kMathStart;
    return rest.starts_with('{') ? converted_argument() : " ";
  }

  bool is_document_;
  bool in_math_ = false;
  bool in_verbatim_ = false;
  // Macros that use each other could otherwise expand to any length.
  size_t work_left_ = 2'000'000;
  std::map<std::string, std::string_view> macros_;
};

// Text that is copied from a page with MathJax has every formula twice in a row, as in "(1<=n<=51<=n<=5)".
// This keeps one copy, and marks it as mathematics. It leaves alone a text in which no comparison is doubled.
std::string without_doubled_formulas(const std::string& text) {
  constexpr size_t kMaxFormulaLength = 200;
  std::string result;
  bool has_doubled_comparison = false;
  for (size_t at = 0; at < text.size();) {
    size_t length = 0;
    const bool starts_word = at == 0 || is_space(text[at - 1]) || text[at - 1] == '(';
    for (size_t half = 1; starts_word && half <= kMaxFormulaLength && at + 2 * half <= text.size(); ++half) {
      if (is_space(text[at + half - 1])) break;
      const bool ends_word = at + 2 * half == text.size() || !is_word_character(text[at + 2 * half]);
      if (ends_word && text.compare(at, half, text, at + half, half) == 0) length = half;
    }
    const std::string formula = text.substr(at, length);
    has_doubled_comparison |= contains(formula, "<");
    result += length == 0 ? text.substr(at, 1) : kMathStart + formula + kMathEnd;
    at += std::max<size_t>(2 * length, 1);
  }
  return has_doubled_comparison ? result : text;
}

}  // namespace

std::string to_plain_text(std::string_view statement) {
  const std::string ascii = with_ascii_symbols(statement);
  const bool is_document = contains(ascii, "\\begin{itemize}") || contains(ascii, "\\begin{Input}") ||
                           contains(ascii, "\\section") || contains(ascii, "\\InputFile");
  return without_doubled_formulas(LatexReader(is_document).convert(ascii, 0));
}

}  // namespace judge::infer
