#include "judge/commands/bundle/directives.h"

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge::cli {
namespace {

// Returns the offset of the newline that ends the line at `start`. A backslash before a newline continues the
// line.
size_t end_of_logical_line(std::string_view text, size_t start) {
  size_t end = text.find('\n', start);
  while (end != std::string_view::npos && end > start && text[end - 1] == '\\')
    end = text.find('\n', end + 1);
  return std::min(end, text.size());
}

// Returns the header's name in an #include line, with its quotes or brackets.
std::string included_name(std::string_view line) {
  const std::string joined = replace_all(line, "\\\n", "");
  if (const Strings names = quoted_includes(joined); !names.empty()) return '"' + names.front() + '"';
  if (const Strings names = angled_includes(joined); !names.empty()) return '<' + names.front() + '>';
  return "";
}

// `code` is `text` with its comments and literals blanked.
std::vector<Directive> directives_in(std::string_view text, std::string_view code) {
  std::vector<Directive> directives;
  for (size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = end_of_logical_line(text, start);
    const std::string_view line = trim(code.substr(start, end - start));
    if (!line.starts_with('#')) continue;
    const std::string_view rest = trim(line.substr(1));
    Directive directive{.name = {rest.begin(), std::ranges::find_if_not(rest, is_word_character)},
                        .begin = static_cast<size_t>(line.data() - code.data())};
    directive.end = directive.begin + line.size();
    directive.argument = directive.name == "include"
                             ? included_name(text.substr(directive.begin, line.size()))
                             : std::string(trim(rest.substr(directive.name.size())));
    directives.push_back(std::move(directive));
  }
  return directives;
}

// Returns X for `#ifndef X`, `#if !defined(X)` and `#if !defined X`, and otherwise an empty string.
std::string macro_required_undefined(const Directive& directive) {
  if (directive.name == "ifndef") return directive.argument;
  std::vector<std::string_view> tokens = tokens_of(directive.argument);
  std::erase_if(tokens, [](std::string_view token) { return token == "(" || token == ")"; });
  const bool matches =
      directive.name == "if" && tokens.size() == 3 && tokens[0] == "!" && tokens[1] == "defined";
  return matches ? std::string(tokens[2]) : "";
}

// Returns whether the first directive's condition has a single branch, which ends at the last directive.
bool is_one_branch(const std::vector<Directive>& directives) {
  int depth = 0;
  for (const Directive& directive : directives) {
    if (directive.name.starts_with("if")) ++depth;
    if (directive.name.starts_with("el") && depth == 1) return false;
    if (directive.name == "endif") --depth;
    if (depth == 0) return &directive == &directives.back();
  }
  return false;
}

std::string guard_of(const std::vector<Directive>& directives, std::string_view code) {
  if (directives.size() < 3) return "";
  const std::string macro = macro_required_undefined(directives.front());
  const std::vector<std::string_view> defined = tokens_of(directives[1].argument);
  const bool defines_macro = directives[1].name == "define" && !defined.empty() && defined.front() == macro;
  const bool surrounds_code = trim(code.substr(0, directives.front().begin)).empty() &&
                              trim(code.substr(directives.back().end)).empty();
  return defines_macro && surrounds_code && is_one_branch(directives) ? macro : "";
}

}  // namespace

ScannedFile scan_directives(std::string_view text) {
  ScannedFile file;
  size_t copied = 0;
  for (const Directive& directive : directives_in(text, blank_comments_and_literals(text, Syntax::c))) {
    if (directive.name != "pragma" || directive.argument != "once") continue;
    file.has_pragma_once = true;
    file.text.append(text, copied, directive.begin - copied);
    copied = directive.end;
  }
  file.text.append(text, copied);
  const std::string code = blank_comments_and_literals(file.text, Syntax::c);
  file.directives = directives_in(file.text, code);
  file.guard = guard_of(file.directives, code);
  if (!file.guard.empty()) {
    file.directives.pop_back();
    file.directives.erase(file.directives.begin(), file.directives.begin() + 2);
  }
  return file;
}

}  // namespace judge::cli
