#include "judge/core/toolchain/python_scan.h"

#include <algorithm>
#include <set>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {
namespace {

using Tokens = std::vector<std::string_view>;

struct Statement {
  size_t indent = 0;  // of its line
  Tokens tokens;
};

// What follows a colon or semicolon outside brackets is a statement of its own.
std::vector<Statement> statements_of(std::string_view code) {
  std::vector<Statement> statements;
  int depth = 0;
  bool goes_on = false;
  for (const std::string_view line : split_lines(code)) {
    const size_t indent = line.find_first_not_of(" \t");
    if (depth == 0 && !std::exchange(goes_on, false)) statements.push_back({indent});
    for (const std::string_view token : tokens_of(line)) {
      depth = std::max(0, depth + (contains("([{", token) ? 1 : contains(")]}", token) ? -1 : 0));
      goes_on = token == "\\";
      if (depth == 0 && (token == ":" || token == ";")) {
        statements.push_back({statements.back().indent + (token == ":" ? 1 : 0)});
      } else if (!goes_on) {
        statements.back().tokens.push_back(token);
      }
    }
  }
  std::erase_if(statements, [](const Statement& statement) { return statement.tokens.empty(); });
  return statements;
}

// "import a.b as c, d" or "from .a import (b, c)".
void add_imports(const Tokens& tokens, Strings& names) {
  constexpr size_t kMaxNameLength = 300;
  std::string base;
  std::string name;
  for (size_t i = 1; i < tokens.size() && name.size() < kMaxNameLength; ++i) {
    if (tokens[i] == "import") base = name.append(name.ends_with('.') ? "" : ".");
    if (tokens[i] == ",") name = base;
    if (tokens[i] == "as") {
      ++i;
    } else if (tokens[i] == ".") {
      name += '.';
    } else if (tokens[i] != "import" && !contains(",()*", tokens[i])) {
      names.push_back(name += tokens[i]);
    }
  }
}

// The position after the bracket that closes the one at `open`.
size_t after_brackets(const Tokens& tokens, size_t open) {
  constexpr size_t kMaxLength = 200;
  for (size_t at = open, depth = 0; at < std::min(tokens.size(), open + kMaxLength); ++at) {
    if (contains("([{", tokens[at])) ++depth;
    if (contains(")]}", tokens[at]) && --depth == 0) return at + 1;
  }
  return tokens.size();
}

bool is_old_number(std::string_view word) {
  const bool is_long = word.ends_with('L') || word.ends_with('l');
  return is_digit(word.front()) && is_long;
}

// Whether Python 3 would refuse the statement, or surely fail on it.
bool has_old_form(const Tokens& tokens) {
  const auto at = [&](size_t index) { return index < tokens.size() ? tokens[index] : "\n"; };
  if (at(0) == "print" && (is_word_character(at(1).front()) || contains("\"'>-{", at(1)))) return true;
  if (at(0) == "print" && at(1) == "(" && contains("+-*/%.[", at(after_brackets(tokens, 1)))) return true;
  if ((at(0) == "except" || at(0) == "raise") && at(2) == ",") return true;
  for (size_t i = 0; i < tokens.size(); ++i) {
    const bool indexes_map = at(i) == "map" && at(i + 1) == "(" && (i == 0 || at(i - 1) != ".") &&
                             at(after_brackets(tokens, i + 1)) == "[";
    if (indexes_map || is_old_number(at(i)) || at(i) == "`" || (at(i) == "<" && at(i + 1) == ">") ||
        (at(i) == "sys" && at(i + 2) == "maxint" && at(i + 3) != "="))
      return true;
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
  const Strings old_names{"raw_input", "xrange", "iteritems", "itervalues", "iterkeys", "has_key",
                          "maxint",    "izip",   "imap",      "Queue",      "cStringIO"};
  const std::string code = blank_comments_and_literals(source, Syntax::python);
  std::set<std::string_view> used;
  std::set<std::string_view> defined;
  bool is_old = false;
  for (const auto& [indent, tokens] : statements_of(code)) {
    is_old = is_old || has_old_form(tokens);
    const bool imports = tokens[0] == "import" || tokens[0] == "from";
    for (size_t i = 0; i < tokens.size(); ++i) {
      if (!has_item(old_names, tokens[i]) || (tokens[i] == "Queue" && (i != 1 || !imports))) continue;
      const std::string_view before = i > 0 ? tokens[i - 1] : "";
      const bool has_name = i + 1 < tokens.size() && tokens[i + 1] == "(" && tokens[i] != "maxint";
      const bool is_aliased = before == "=" && (tokens[i] == "raw_input" || tokens[i] == "xrange");
      const bool is_used = before != "def" && before != "as" && (imports || has_name || is_aliased);
      (is_used ? used : defined).insert(tokens[i]);
    }
  }
  // A program for both versions tries the old name, or asks which it is on.
  const bool serves_both =
      mentions(code, "NameError") || mentions(code, "ImportError") || mentions(code, "version_info");
  return !serves_both && (is_old || !std::ranges::includes(defined, used));
}

bool may_need_deep_recursion(std::string_view source) {
  const std::string code = blank_comments_and_literals(source, Syntax::python);
  if (contains(code, "setrecursionlimit(")) return false;
  if (mentions(code, "deepcopy")) return true;
  // In any circle of calls, some function is named within one before its own end.
  std::set<std::string_view> named_within;
  std::vector<std::pair<size_t, std::string_view>> open;
  std::vector<Statement> statements = statements_of(code);
  statements.push_back({0, {"pass"}});
  for (const auto& [indent, tokens] : statements) {
    for (; !open.empty() && open.back().first >= indent; open.pop_back()) {
      if (named_within.contains(open.back().second)) return true;
    }
    if (tokens.size() > 1 && tokens[0] == "def") {
      open.emplace_back(indent, tokens[1]);
    } else if (tokens.size() > 2 && tokens[1] == "=" && std::ranges::count(tokens, "lambda") > 0) {
      open.emplace_back(indent, tokens[0]);
    } else if (!open.empty()) {
      named_within.insert(tokens.begin(), tokens.end());
    }
  }
  return false;
}

std::string as_python_reads(std::string source) {
  if (!find_invalid_utf8(source)) return source;
  const std::string start = lower_case(source.substr(0, source.find('\n', source.find('\n') + 1)));
  const bool declares = std::ranges::any_of(split_lines(start), [](std::string_view line) {
    return trim(line).starts_with('#') && (contains(line, "coding:") || contains(line, "coding=")) &&
           !contains(line, "utf");
  });
  return declares ? source : from_latin1(source);
}

}  // namespace judge
