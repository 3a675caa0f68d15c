#include "judge/core/toolchain/python_scan.h"

#include <algorithm>
#include <set>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {
namespace {

using Tokens = std::vector<std::string_view>;

// A Python statement, or the header of a block such as `if x`.
struct Statement {
  // The indentation of the statement's line, plus one for each colon that comes before the statement on that
  // line.
  size_t indent = 0;
  Tokens tokens;
};

// Splits code, whose comments and literals are already blanked, into statements. A colon or semicolon outside
// brackets starts a new statement.
std::vector<Statement> statements_of(std::string_view code) {
  std::vector<Statement> statements;
  int depth = 0;
  bool is_continued = false;
  for (const std::string_view line : split_lines(code)) {
    const size_t indent = line.find_first_not_of(" \t");
    if (depth == 0) {
      if (!is_continued) statements.push_back({indent});
      is_continued = false;
    }
    for (const std::string_view token : tokens_of(line)) {
      if (contains("([{", token)) ++depth;
      if (contains(")]}", token) && depth > 0) --depth;
      is_continued = token == "\\";
      if (depth == 0 && (token == ":" || token == ";")) {
        statements.push_back({statements.back().indent + (token == ":" ? 1 : 0)});
      } else if (!is_continued) {
        statements.back().tokens.push_back(token);
      }
    }
  }
  std::erase_if(statements, [](const Statement& statement) { return statement.tokens.empty(); });
  return statements;
}

// Appends the module names in a statement such as "import a.b as c, d" or "from .a import (b, c)".
void add_imports(const Tokens& tokens, Strings& names) {
  constexpr size_t kMaxNameLength = 300;
  std::string base;
  std::string name;
  for (size_t i = 1; i < tokens.size() && name.size() < kMaxNameLength; ++i) {
    if (tokens[i] == "import") {
      if (!name.ends_with('.')) name += '.';
      base = name;
    }
    if (tokens[i] == ",") name = base;
    if (tokens[i] == "as") {
      ++i;
    } else if (tokens[i] == ".") {
      name += '.';
    } else if (tokens[i] != "import" && !contains(",()*", tokens[i])) {
      name += tokens[i];
      names.push_back(name);
    }
  }
}

// Returns the index after the bracket that closes the bracket at `open`, or tokens.size() if it does not
// close within 200 tokens.
size_t after_brackets(const Tokens& tokens, size_t open) {
  constexpr size_t kMaxLength = 200;
  for (size_t at = open, depth = 0; at < std::min(tokens.size(), open + kMaxLength); ++at) {
    if (contains("([{", tokens[at])) ++depth;
    if (contains(")]}", tokens[at]) && --depth == 0) return at + 1;
  }
  return tokens.size();
}

// Returns whether the token is a Python 2 long integer, such as 10L.
bool is_long_literal(std::string_view word) {
  const bool is_long = word.ends_with('L') || word.ends_with('l');
  return is_digit(word.front()) && is_long;
}

// Returns whether the statement is Python 2 that Python 3 would reject or certainly fail on.
bool has_python_2_syntax(const Tokens& tokens) {
  const auto at = [&](size_t index) { return index < tokens.size() ? tokens[index] : "\n"; };
  // This matches a print statement, such as `print x`.
  if (at(0) == "print" && (is_word_character(at(1).front()) || contains("\"'>-{", at(1)))) return true;
  // This matches `print (a) + b`, in which Python 3 would use the None that print returns.
  if (at(0) == "print" && at(1) == "(" && contains("+-*/%.[", at(after_brackets(tokens, 1)))) return true;
  // This matches `except Error, e` and `raise Error, message`.
  if ((at(0) == "except" || at(0) == "raise") && at(2) == ",") return true;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const bool indexes_map = at(i) == "map" && at(i + 1) == "(" && (i == 0 || at(i - 1) != ".") &&
                             at(after_brackets(tokens, i + 1)) == "[";
    const bool is_old_operator = at(i) == "`" || (at(i) == "<" && at(i + 1) == ">");
    const bool reads_maxint = at(i) == "sys" && at(i + 2) == "maxint" && at(i + 3) != "=";
    if (indexes_map || is_long_literal(at(i)) || is_old_operator || reads_maxint) return true;
  }
  return false;
}

}  // namespace

Strings python_imports(std::string_view source) {
  const std::string code = blank_comments_and_literals(source, Syntax::python);
  Strings names;
  for (const Statement& statement : statements_of(code)) {
    if (statement.tokens[0] == "import" || statement.tokens[0] == "from")
      add_imports(statement.tokens, names);
  }
  return names;
}

bool is_python_2(std::string_view source) {
  const Strings python_2_names{"raw_input", "xrange", "iteritems", "itervalues", "iterkeys", "has_key",
                               "maxint",    "izip",   "imap",      "Queue",      "cStringIO"};
  const std::string code = blank_comments_and_literals(source, Syntax::python);
  // A Python 2 name counts only if the source uses it without also defining it.
  std::set<std::string_view> used;
  std::set<std::string_view> defined;
  bool has_old_syntax = false;
  for (const auto& [indent, tokens] : statements_of(code)) {
    has_old_syntax = has_old_syntax || has_python_2_syntax(tokens);
    const bool imports = tokens[0] == "import" || tokens[0] == "from";
    for (size_t i = 0; i < tokens.size(); ++i) {
      if (!has_item(python_2_names, tokens[i]) || (tokens[i] == "Queue" && (i != 1 || !imports))) continue;
      const std::string_view before = i > 0 ? tokens[i - 1] : "";
      const bool is_called = i + 1 < tokens.size() && tokens[i + 1] == "(" && tokens[i] != "maxint";
      const bool is_aliased = before == "=" && (tokens[i] == "raw_input" || tokens[i] == "xrange");
      const bool is_used = before != "def" && before != "as" && (imports || is_called || is_aliased);
      (is_used ? used : defined).insert(tokens[i]);
    }
  }
  // A program for both versions catches the error from an old name, or checks which version it is running on.
  const bool supports_both_versions =
      mentions(code, "NameError") || mentions(code, "ImportError") || mentions(code, "version_info");
  return !supports_both_versions && (has_old_syntax || !std::ranges::includes(defined, used));
}

bool may_need_deep_recursion(std::string_view source) {
  const std::string code = blank_comments_and_literals(source, Syntax::python);
  if (contains(code, "setrecursionlimit(")) return false;
  if (mentions(code, "deepcopy")) return true;
  // In any cycle of calls, some function's name is used inside a function body before that function's own
  // definition ends. So it is enough to check each function's name at the end of its definition.
  std::set<std::string_view> names_used_in_functions;
  // The indentation and name of each function whose definition has not ended yet.
  std::vector<std::pair<size_t, std::string_view>> open;
  std::vector<Statement> statements = statements_of(code);
  // A final unindented statement ends every definition that is still open.
  statements.push_back({0, {"pass"}});
  for (const auto& [indent, tokens] : statements) {
    for (; !open.empty() && open.back().first >= indent; open.pop_back()) {
      if (names_used_in_functions.contains(open.back().second)) return true;
    }
    if (tokens.size() > 1 && tokens[0] == "def") {
      open.emplace_back(indent, tokens[1]);
    } else if (tokens.size() > 2 && tokens[1] == "=" && std::ranges::count(tokens, "lambda") > 0) {
      open.emplace_back(indent, tokens[0]);
    } else if (!open.empty()) {
      names_used_in_functions.insert(tokens.begin(), tokens.end());
    }
  }
  return false;
}

std::string as_python_reads(std::string source) {
  if (!find_invalid_utf8(source)) return source;
  const std::string start = lower_case(source.substr(0, source.find('\n', source.find('\n') + 1)));
  const bool declares_encoding = std::ranges::any_of(split_lines(start), [](std::string_view line) {
    return trim(line).starts_with('#') && (contains(line, "coding:") || contains(line, "coding=")) &&
           !contains(line, "utf");
  });
  return declares_encoding ? source : from_latin1(source);
}

}  // namespace judge
