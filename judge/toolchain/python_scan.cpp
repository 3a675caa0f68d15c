#include "judge/toolchain/python_scan.h"

#include <algorithm>
#include <set>

#include "judge/support/text.h"
#include "judge/support/unicode.h"
#include "judge/toolchain/source_scan.h"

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
void add_imports(const Tokens& tokens, Words& names) {
  constexpr size_t kLongestName = 300;
  std::string base;
  std::string name;
  for (size_t i = 1; i < tokens.size() && name.size() < kLongestName; ++i) {
    if (tokens[i] == "import") base = name = name.ends_with('.') ? name : name + ".";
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

bool is_print_statement(const Tokens& tokens) {
  return tokens.size() > 1 && tokens[0] == "print" &&
         (is_word_character(tokens[1].front()) || contains("\"'>-{", tokens[1]));
}

}  // namespace

Words python_imports(std::string_view source) {
  const std::string code = blank_out_prose(source, Syntax::python);
  Words names;
  for (const Statement& statement : statements_of(code)) {
    if (statement.tokens[0] == "import" || statement.tokens[0] == "from")
      add_imports(statement.tokens, names);
  }
  return names;
}

bool is_python_2(std::string_view source) {
  const Words old_names{"raw_input", "xrange", "iteritems", "itervalues", "iterkeys", "has_key",
                        "maxint",    "izip",   "imap",      "Queue",      "cStringIO"};
  const std::string code = blank_out_prose(source, Syntax::python);
  std::set<std::string_view> used;
  std::set<std::string_view> defined;
  for (const auto& [indent, tokens] : statements_of(code)) {
    if (is_print_statement(tokens)) return true;
    for (size_t i = 0; i < tokens.size(); ++i) {
      if (!lists(old_names, tokens[i]) ||
          (tokens[i] == "Queue" && (i != 1 || (tokens[0] != "import" && tokens[0] != "from"))))
        continue;
      const bool is_defined = (i > 0 && (tokens[i - 1] == "def" || tokens[i - 1] == "as")) ||
                              (i + 1 < tokens.size() && tokens[i + 1] == "=");
      (is_defined ? defined : used).insert(tokens[i]);
    }
  }
  // A program for both versions tries the old name, or asks which it is on.
  const bool serves_both =
      mentions(code, "NameError") || mentions(code, "ImportError") || mentions(code, "version_info");
  return !serves_both && !std::ranges::includes(defined, used);
}

bool may_need_deep_recursion(std::string_view source) {
  const std::string code = blank_out_prose(source, Syntax::python);
  if (mentions(code, "setrecursionlimit")) return false;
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
  const bool declares = (contains(start, "coding:") || contains(start, "coding=")) && !contains(start, "utf");
  return declares ? source : from_latin1(source);
}

}  // namespace judge
