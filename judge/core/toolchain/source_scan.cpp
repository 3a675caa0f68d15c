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

// A stretch of prose: [begin, end) is blanked, and scanning goes on at `resume`.
struct Prose {
  size_t begin;
  size_t end;
  size_t resume;
};

Prose up_to(std::string_view source, size_t begin, std::string_view closer) {
  const size_t end = std::min(source.find(closer, begin), source.size());
  return {begin, end, std::min(end + closer.size(), source.size())};
}

Prose literal(std::string_view source, size_t at, std::string_view quotes) {
  size_t end = at + quotes.size();
  while (end < source.size() && !source.substr(end).starts_with(quotes) &&
         (quotes.size() > 1 || quotes == "`" || source[end] != '\n')) {
    end += source[end] == '\\' ? 2U : 1U;
  }
  end = std::min(end, source.size());
  return {at + quotes.size(), end, std::min(end + quotes.size(), source.size())};
}

std::optional<Prose> prose_at(std::string_view source, size_t at, Syntax syntax, bool in_number) {
  const std::string_view rest = source.substr(at);
  if (rest.starts_with(syntax == Syntax::python ? "#" : "//")) return up_to(source, at, "\n");
  if (syntax != Syntax::python && rest.starts_with("/*")) {
    const size_t end = up_to(source, at + 2, "*/").resume;
    return Prose{at, end, end};
  }
  if (syntax == Syntax::c && rest.starts_with("R\"")) {
    constexpr size_t kMaxOpeningLength = 19;
    if (const size_t open = rest.substr(0, kMaxOpeningLength).find('('); open != npos) {
      return up_to(source, at + open, ")" + std::string(rest.substr(2, open - 2)) + "\"");
    }
  }
  if (syntax != Syntax::c && (rest.starts_with(R"(""")") || rest.starts_with("'''"))) {
    return literal(source, at, rest.substr(0, 3));
  }
  if (rest.starts_with('"') || (rest.starts_with('\'') && !in_number))
    return literal(source, at, rest.substr(0, 1));
  return std::nullopt;
}

// By the marks that the language table lists.
std::optional<Prose> listed_prose_at(std::string_view source, size_t at, const Language& language) {
  const std::string_view rest = source.substr(at);
  for (const std::string_view marks : language.comments) {
    const size_t space = marks.find(' ');
    if (marks.empty() || !rest.starts_with(marks.substr(0, space))) continue;
    if (space == npos) return up_to(source, at, "\n");
    const size_t end = up_to(source, at + space, marks.substr(space + 1)).resume;
    return Prose{at, end, end};
  }
  for (const std::string& quote : language.quotes) {
    if (!quote.empty() && rest.starts_with(quote)) return literal(source, at, quote);
  }
  // Rather than a lifetime or a prime.
  const bool is_character = rest.size() > 2 && rest[0] == '\'' && (rest[1] == '\\' || rest[2] == '\'');
  return is_character ? std::optional(literal(source, at, "'")) : std::nullopt;
}

std::string blanked(std::string_view source, Syntax syntax, const Language* listed) {
  std::string code(source);
  bool in_number = false;  // where ' separates digits
  for (size_t at = 0; at < source.size();) {
    if (const std::optional<Prose> prose = listed != nullptr ? listed_prose_at(source, at, *listed)
                                                             : prose_at(source, at, syntax, in_number)) {
      for (size_t i = prose->begin; i < prose->end; ++i) code[i] = source[i] == '\n' ? '\n' : ' ';
      at = prose->resume;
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

size_t count_arguments(const std::vector<std::string_view>& tokens, size_t first, Syntax syntax) {
  constexpr size_t kMaxListLength = 500;
  size_t count = 0;
  int depth = 0;
  for (size_t i = first; i < std::min(tokens.size(), first + kMaxListLength); ++i) {
    depth += contains("([", tokens[i]) ? 1 : contains(")]", tokens[i]) ? -1 : 0;
    if (depth < 0) break;
    if (i == first || (depth == 0 && tokens[i] == ",")) ++count;
    if (syntax == Syntax::python && tokens[i] == "*") return SIZE_MAX;
  }
  return count - (syntax == Syntax::python && count > 0 && tokens[first] == "self" ? 1 : 0);
}

// Whether the parameters that start here are those of a Java program's main: an array of strings.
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

// The arguments of annotations can hold braces and commas that mean nothing to an outline.
std::vector<std::string_view> without_annotation_arguments(const std::vector<std::string_view>& tokens) {
  std::vector<std::string_view> kept;
  size_t depth = 0;
  bool in_name = false;
  for (const std::string_view token : tokens) {
    if (depth > 0 || (in_name && token == "(")) {
      depth = token == "(" ? depth + 1 : token == ")" ? depth - 1 : depth;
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
  return blanked(source, syntax, nullptr);
}

std::string blank_comments_and_literals(std::string_view source, const Language& language) {
  return blanked(source, language.syntax, language.comments.empty() ? nullptr : &language);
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
    for (const std::string_view word : {"#", "include", "<"}) {
      line = trim(line);
      line.remove_prefix(line.starts_with(word) ? word.size() : line.size());
    }
    if (contains(line, ">")) names.emplace_back(line.substr(0, line.find('>')));
  }
  return names;
}

std::string haskell_module(std::string_view source) {
  for (size_t depth = 0; !source.empty();) {
    if (source.starts_with("{-") || (depth > 0 && source.starts_with("-}"))) {
      source.starts_with('{') ? ++depth : --depth;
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
  Strings scopes;  // for each open brace, the class or object that it belongs to, or nothing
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
  Strings scopes;  // for each open brace, the type it belongs to, or nothing
  std::string declared;
  bool is_public = false;
  bool has_classic = false;
  for (size_t i = 0; i + 2 < tokens.size(); ++i) {
    const std::string_view token = tokens[i];
    if (token == "package" && scopes.empty()) {
      while (++i + 1 < tokens.size() && tokens[i] != ";") outline.package += tokens[i];
      outline.package_end = static_cast<size_t>(tokens[i].data() - code.data()) + 1;
    } else if (token == "import" || token == "public") {
      (token == "import" ? outline.has_imports : is_public) = true;
    } else if (opens_type(token) && is_name_character(tokens[i + 1].front()) &&
               (i == 0 || tokens[i - 1] != ".")) {
      declared = tokens[i + 1];
      if (scopes.empty() && is_public) outline.public_class = declared;
    } else if (token == "void" && tokens[i + 1] == "main" && tokens[i + 2] == "(" && !scopes.empty()) {
      // Newer versions of Java also start one without parameters.
      const bool is_classic = takes_strings(tokens, i + 3);
      if (is_classic && !std::exchange(has_classic, true)) outline.main_class.clear();
      if (has_classic && !is_classic) continue;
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
