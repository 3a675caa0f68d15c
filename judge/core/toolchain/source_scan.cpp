#include "judge/core/toolchain/source_scan.h"

#include <algorithm>
#include <array>
#include <span>

#include "judge/core/support/text.h"

namespace judge {
namespace {

constexpr size_t npos = std::string_view::npos;

bool is_name_character(char c) {
  return is_word_character(c) || c == '$' || static_cast<unsigned char>(c) >= 0x80;
}

// A comment, or the contents of a literal. The range [begin, end) is to be blanked, and scanning continues at
// `resume`.
struct BlankSpan {
  size_t begin;
  size_t end;
  size_t resume;
};

// Returns the span from `begin` to the next `closer`, or to the end of the source if there is no closer.
BlankSpan span_up_to(std::string_view source, size_t begin, std::string_view closer) {
  const size_t end = std::min(source.find(closer, begin), source.size());
  return {begin, end, std::min(end + closer.size(), source.size())};
}

// Returns the contents of the literal that `quotes` opens at `at`. A literal in single or double quotes ends
// with its line at the latest.
BlankSpan literal_span(std::string_view source, size_t at, std::string_view quotes) {
  size_t end = at + quotes.size();
  while (end < source.size() && !source.substr(end).starts_with(quotes) &&
         (quotes.size() > 1 || quotes == "`" || source[end] != '\n')) {
    end += source[end] == '\\' ? 2U : 1U;
  }
  end = std::min(end, source.size());
  return {at + quotes.size(), end, std::min(end + quotes.size(), source.size())};
}

// Returns the comment or literal that starts at `at`, if any. `in_number` says that a ' here is a digit
// separator.
std::optional<BlankSpan> span_by_syntax(std::string_view source, size_t at, Syntax syntax, bool in_number) {
  const std::string_view rest = source.substr(at);
  if (rest.starts_with(syntax == Syntax::python ? "#" : "//")) return span_up_to(source, at, "\n");
  if (syntax != Syntax::python && rest.starts_with("/*")) {
    const size_t end = span_up_to(source, at + 2, "*/").resume;
    return BlankSpan{at, end, end};
  }
  if (syntax == Syntax::c && rest.starts_with("R\"")) {
    constexpr size_t kMaxOpeningLength = 19;
    if (const size_t open = rest.substr(0, kMaxOpeningLength).find('('); open != npos) {
      return span_up_to(source, at + open, ")" + std::string(rest.substr(2, open - 2)) + "\"");
    }
  }
  if (syntax != Syntax::c && (rest.starts_with(R"(""")") || rest.starts_with("'''"))) {
    return literal_span(source, at, rest.substr(0, 3));
  }
  if (rest.starts_with('"') || (rest.starts_with('\'') && !in_number))
    return literal_span(source, at, rest.substr(0, 1));
  return std::nullopt;
}

// Returns the comment or literal that starts at `at`, if any, going by the language's `comments` and
// `quotes`.
std::optional<BlankSpan> span_by_language_markers(std::string_view source, size_t at,
                                                  const Language& language) {
  const std::string_view rest = source.substr(at);
  for (const std::string_view markers : language.comments) {
    const size_t space = markers.find(' ');
    if (markers.empty() || !rest.starts_with(markers.substr(0, space))) continue;
    if (space == npos) return span_up_to(source, at, "\n");
    const size_t end = span_up_to(source, at + space, markers.substr(space + 1)).resume;
    return BlankSpan{at, end, end};
  }
  for (const std::string& quote : language.quotes) {
    if (!quote.empty() && rest.starts_with(quote)) return literal_span(source, at, quote);
  }
  // A ' may also be a Rust lifetime or a Haskell prime, so it has to look like the start of a character
  // literal.
  const bool is_character_literal =
      rest.size() > 2 && rest[0] == '\'' && (rest[1] == '\\' || rest[2] == '\'');
  return is_character_literal ? std::optional(literal_span(source, at, "'")) : std::nullopt;
}

// Blanks comments and literals. They are found by the markers of `language` if it is not null, and otherwise
// by `syntax`.
std::string blank_spans(std::string_view source, Syntax syntax, const Language* language) {
  std::string code(source);
  // Inside a number, a ' is a digit separator and does not start a literal.
  bool in_number = false;
  for (size_t at = 0; at < source.size();) {
    const std::optional<BlankSpan> span = language != nullptr
                                              ? span_by_language_markers(source, at, *language)
                                              : span_by_syntax(source, at, syntax, in_number);
    if (span) {
      for (size_t i = span->begin; i < span->end; ++i) code[i] = source[i] == '\n' ? '\n' : ' ';
      at = span->resume;
      in_number = false;
      continue;
    }
    const bool starts_word = at == 0 || !is_word_character(source[at - 1]);
    in_number =
        in_number ? is_word_character(source[at]) || source[at] == '\'' : starts_word && is_digit(source[at]);
    ++at;
  }
  return code;
}

// Counts the arguments in the list that starts at the token `first`, not counting Python's `self`. Returns
// SIZE_MAX for a Python list with a `*`, which may take any number.
size_t count_arguments(const std::vector<std::string_view>& tokens, size_t first, Syntax syntax) {
  constexpr size_t kMaxListLength = 500;
  size_t count = 0;
  int depth = 0;
  for (size_t i = first; i < std::min(tokens.size(), first + kMaxListLength); ++i) {
    if (contains("([", tokens[i])) ++depth;
    if (contains(")]", tokens[i])) --depth;
    if (depth < 0) break;
    if (i == first || (depth == 0 && tokens[i] == ",")) ++count;
    if (syntax == Syntax::python && tokens[i] == "*") return SIZE_MAX;
  }
  const bool has_self = syntax == Syntax::python && count > 0 && tokens[first] == "self";
  return has_self ? count - 1 : count;
}

// Returns whether the parameter list that starts at the token `first` is a single array of strings, as in
// Java's classic main.
bool takes_strings(const std::vector<std::string_view>& tokens, size_t first) {
  constexpr size_t kMaxListLength = 50;
  const auto begin = tokens.begin() + static_cast<ptrdiff_t>(first);
  const auto end =
      std::find(begin, begin + static_cast<ptrdiff_t>(std::min(kMaxListLength, tokens.size() - first)), ")");
  const std::array<std::string_view, 2> dots{".", "."};
  const bool is_array =
      std::count(begin, end, "[") > 0 || std::search(begin, end, dots.begin(), dots.end()) != end;
  return is_array && std::count(begin, end, "String") > 0 && std::count(begin, end, ",") == 0;
}

bool opens_type(std::string_view token) {
  return token == "class" || token == "interface" || token == "enum" || token == "record";
}

// Removes the arguments of Java and Kotlin annotations, whose braces and commas would confuse a scan for
// classes.
std::vector<std::string_view> without_annotation_arguments(const std::vector<std::string_view>& tokens) {
  std::vector<std::string_view> kept;
  size_t depth = 0;
  bool in_name = false;
  for (const std::string_view token : tokens) {
    if (depth > 0 || (in_name && token == "(")) {
      if (token == "(") ++depth;
      if (token == ")") --depth;
      in_name = false;
      continue;
    }
    in_name = token == "@" || (in_name && (token == "." || kept.back() == "." || kept.back() == "@"));
    kept.push_back(token);
  }
  return kept;
}

}  // namespace

std::vector<std::string_view> tokens_of(std::string_view code) {
  std::vector<std::string_view> tokens;
  for (size_t at = 0; at < code.size();) {
    size_t end = at + 1;
    while (is_name_character(code[at]) && end < code.size() && is_name_character(code[end])) ++end;
    if (!is_space(code[at])) tokens.push_back(code.substr(at, end - at));
    at = end;
  }
  return tokens;
}

std::string blank_comments_and_literals(std::string_view source, Syntax syntax) {
  return blank_spans(source, syntax, nullptr);
}

std::string blank_comments_and_literals(std::string_view source, const Language& language) {
  return blank_spans(source, language.syntax, language.comments.empty() ? nullptr : &language);
}

std::string without_cut_blocks(std::string_view source) {
  std::vector<std::string_view> lines = split(source, '\n');
  size_t open = npos;
  for (size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = trim(lines[index]);
    if (!line.starts_with("//") && !line.starts_with('#')) continue;
    const std::string_view mark = trim(line.substr(line.starts_with('#') ? 1 : 2));
    if (open == npos && (mark == "BEGIN CUT HERE" || mark == "CUT begin")) open = index;
    if (open != npos && (mark == "END CUT HERE" || mark == "CUT end")) {
      for (size_t cut = open; cut <= index; ++cut) lines[cut] = "";
      open = npos;
    }
  }
  return join({lines.begin(), lines.end()}, "\n");
}

bool implements(std::string_view source, Syntax syntax, const Signature& signature) {
  const std::string code = blank_comments_and_literals(source, syntax);
  const std::vector<std::string_view> tokens = tokens_of(code);
  bool has_class = false;
  bool has_method = false;
  for (size_t i = 0; i + 1 < tokens.size(); ++i) {
    has_class |= (tokens[i] == "class" || tokens[i] == "struct") && tokens[i + 1] == signature.class_name;
    has_method |= tokens[i] == signature.method && tokens[i + 1] == "(" &&
                  count_arguments(tokens, i + 2, syntax) >= signature.parameters.size();
  }
  return has_class && has_method;
}

bool mentions(std::string_view text, const std::string& word) {
  for (size_t at = text.find(word); at != std::string_view::npos; at = text.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || !is_word_character(text[at - 1])) &&
        (end == text.size() || !is_word_character(text[end])))
      return true;
  }
  return false;
}

bool has_main(std::string_view source, Syntax syntax) {
  const std::string code = blank_comments_and_literals(source, syntax);
  const std::vector<std::string_view> tokens = tokens_of(code);
  const std::vector<std::string_view> call{"main", "("};
  return std::search(tokens.begin(), tokens.end(), call.begin(), call.end()) != tokens.end();
}

Strings quoted_includes(std::string_view source) {
  const std::string code = blank_comments_and_literals(source, Syntax::c);
  const std::vector<std::string_view> tokens = tokens_of(code);
  const auto offset = [&](size_t token) { return static_cast<size_t>(tokens[token].data() - code.data()); };
  Strings names;
  for (size_t i = 0; i + 3 < tokens.size(); ++i) {
    if (tokens[i] == "#" && tokens[i + 1] == "include" && tokens[i + 2] == "\"" && tokens[i + 3] == "\"") {
      names.emplace_back(source.substr(offset(i + 2) + 1, offset(i + 3) - offset(i + 2) - 1));
    }
  }
  return names;
}

Strings angled_includes(std::string_view source) {
  const std::string code = blank_comments_and_literals(source, Syntax::c);
  Strings names;
  for (std::string_view line : split_lines(code)) {
    // Remove each expected word from the front of the line. A line that lacks one becomes empty.
    for (const std::string_view word : {"#", "include", "<"}) {
      line = trim(line);
      line.remove_prefix(line.starts_with(word) ? word.size() : line.size());
    }
    if (contains(line, ">")) names.emplace_back(line.substr(0, line.find('>')));
  }
  return names;
}

std::string haskell_module(std::string_view source) {
  // Skip the spaces, comments and directives before the header. Haskell's block comments can nest.
  for (size_t depth = 0; !source.empty();) {
    if (source.starts_with("{-") || (depth > 0 && source.starts_with("-}"))) {
      depth = source.starts_with('{') ? depth + 1 : depth - 1;
      source.remove_prefix(2);
    } else if (depth == 0 && (source.starts_with("--") || source.starts_with('#'))) {
      source.remove_prefix(std::min(source.find('\n'), source.size()));
    } else if (depth > 0 || is_space(source.front())) {
      source.remove_prefix(1);
    } else {
      break;
    }
  }
  constexpr std::string_view kKeyword = "module";
  if (!source.starts_with(kKeyword) || source.size() == kKeyword.size() || !is_space(source[kKeyword.size()]))
    return "";
  source = trim(source.substr(kKeyword.size()));
  return {source.begin(), std::ranges::find_if(
                              source, [](char c) { return !is_name_character(c) && c != '.' && c != '\''; })};
}

std::string kotlin_member_main(std::string_view source) {
  const std::string code = blank_comments_and_literals(source, Syntax::java);
  const std::vector<std::string_view> tokens = without_annotation_arguments(tokens_of(code));
  // Each open brace has an entry: the name of the class or object that it opens, or an empty string.
  Strings scopes;
  std::string declared;
  std::string call;
  bool is_static = false;
  for (size_t i = 0; i + 3 < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    if (token == "class" || token == "interface" || token == "object") {
      declared = tokens[i + 1] == "{" || tokens[i + 1] == ":" ? "Companion" : tokens[i + 1];
    } else if (token == "JvmStatic") {
      is_static = true;
    } else if (token == "fun" && tokens[i + 1] == "main" && tokens[i + 2] == "(") {
      const auto parameters =
          std::span(tokens).subspan(i + 3).first(std::min<size_t>(3, tokens.size() - i - 3));
      if (scopes.empty() && (parameters[0] == ")" || parameters[0] == "vararg" ||
                             parameters.back() == "Array" || parameters.back() == "kotlin"))
        return "";
      if (is_static && call.empty() && !scopes.empty())
        call = join(scopes, ".") + (tokens[i + 3] == "vararg" ? ".main(*args)" : ".main(args)");
    } else if (token == "{") {
      scopes.push_back(std::exchange(declared, ""));
      is_static = false;
    } else if (token == "}" && !scopes.empty()) {
      scopes.pop_back();
    }
  }
  return call;
}

JavaOutline outline_java(std::string_view source) {
  const std::string code = blank_comments_and_literals(source, Syntax::java);
  const std::vector<std::string_view> tokens = without_annotation_arguments(tokens_of(code));
  JavaOutline outline;
  // Each open brace has an entry: the name of the type that it opens, or an empty string.
  Strings scopes;
  std::string declared;
  bool is_public = false;
  bool has_classic_main = false;
  for (size_t i = 0; i + 2 < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    if (token == "package" && scopes.empty()) {
      while (++i + 1 < tokens.size() && tokens[i] != ";") outline.package += tokens[i];
      outline.package_end = static_cast<size_t>(tokens[i].data() - code.data()) + 1;
    } else if (token == "import") {
      outline.has_imports = true;
    } else if (token == "public") {
      is_public = true;
    } else if (opens_type(token) && is_name_character(tokens[i + 1].front()) &&
               (i == 0 || tokens[i - 1] != ".")) {
      declared = tokens[i + 1];
      if (scopes.empty() && is_public) outline.public_class = declared;
    } else if (token == "void" && tokens[i + 1] == "main" && tokens[i + 2] == "(" && !scopes.empty()) {
      // Newer versions of Java can also start a main without parameters, but a classic main(String[]) takes
      // precedence.
      const bool is_classic = takes_strings(tokens, i + 3);
      if (is_classic && !has_classic_main) {
        has_classic_main = true;
        outline.main_class.clear();
      }
      if (has_classic_main && !is_classic) continue;
      // Among several classes with a main, the public class is preferred, and then a top-level class called
      // Main.
      const bool preferred =
          scopes.size() == 1 && (scopes[0] == outline.public_class ||
                                 (scopes[0] == "Main" && outline.main_class != outline.public_class));
      if (preferred || outline.main_class.empty()) outline.main_class = join(scopes, "$");
    } else if (token == "{" || token == "}" || token == ";") {
      if (token == "{") scopes.push_back(declared);
      if (token == "}" && !scopes.empty()) scopes.pop_back();
      declared.clear();
      is_public = false;
    }
  }
  return outline;
}

}  // namespace judge
