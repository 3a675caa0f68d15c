// The search works on tokens and does not parse, so that it can serve every language. Whether a bare name
// refers to a library or to the student's own definition is therefore a guess from the neighbouring tokens.
// If a file seems to declare a name itself, bare uses of that name in the file are not reported.

#include "judge/commands/grade/forbidden.h"

#include <algorithm>
#include <span>

#include "judge/core/support/text.h"
#include "judge/core/toolchain/source_scan.h"
#include "judge/core/toolchain/source_tokens.h"

namespace judge {
namespace {

// The tokens of a piece of forbidden code. Each character of an operator is a separate token, so "::" is two
// tokens.
using Pattern = std::span<const std::string_view>;

// The token index that means "not found". It is larger than any real index, so std::min() picks the earliest
// match.
constexpr size_t kNoToken = SIZE_MAX;

// Searches one source file for forbidden code. Throughout the class, `at` is the index of a token.
class TokenSearch {
 public:
  TokenSearch(std::string_view source, const Language& language)
      : source_(source),
        tokens_(plain_tokens(source, language)),
        is_python_(language.syntax == Syntax::python) {
    // A backslash only continues a line, and must not break up a match.
    std::erase_if(tokens_, [](const SourceToken& token) { return token.text == "\\"; });
  }

  // Returns the line of the pattern's first use, or zero if the source does not use it.
  [[nodiscard]] size_t line_of(Pattern pattern) const {
    size_t at = find_first(pattern, [](size_t) { return true; });
    if (is_python_ && pattern.size() > 1 && pattern.front() == "import")
      at = std::min(at, find_import(pattern.subspan(1)));
    if (pattern.size() > 1 && pattern.back() == "(") pattern = pattern.first(pattern.size() - 1);
    // Split a qualified name at each "." or "::", and look for the part after the split without its
    // qualifier.
    for (size_t start = 2; start < pattern.size(); ++start) {
      const bool follows_dot = pattern[start - 1] == ".";
      const bool follows_colons = pattern[start - 1] == ":" && start > 2;
      if (!(follows_dot || follows_colons) || !is_identifier(pattern[start])) continue;
      const size_t separator_size = follows_dot ? 1 : 2;
      const Pattern qualifier = pattern.first(start - separator_size);
      const Pattern separator = pattern.subspan(qualifier.size(), separator_size);
      at = std::min(at, find_unqualified(qualifier, separator, pattern.subspan(start)));
    }
    if (at == kNoToken) return 0;
    return 1 + static_cast<size_t>(std::ranges::count(source_.substr(0, tokens_[at].offset), '\n'));
  }

 private:
  // Returns a token's text, or an empty string if `at` is out of range. An index before the first token wraps
  // around, and so is out of range too.
  [[nodiscard]] std::string_view text(size_t at) const { return at < tokens_.size() ? tokens_[at].text : ""; }

  // Returns the first index at which the pattern occurs and the predicate is true, or kNoToken.
  [[nodiscard]] size_t find_first(Pattern pattern, const std::function<bool(size_t at)>& predicate) const {
    for (size_t at = 0; at < tokens_.size() && !pattern.empty(); ++at) {
      size_t matched = 0;
      while (matched < pattern.size() && text(at + matched) == pattern[matched]) ++matched;
      if (matched == pattern.size() && predicate(at)) return at;
    }
    return kNoToken;
  }

  // If the token at `at` is one of the names in a Python import list, such as `heapq` in `import sys, heapq`,
  // returns the index of that `import`. Otherwise returns kNoToken.
  [[nodiscard]] size_t enclosing_import(size_t at) const {
    constexpr size_t kMaxListLength = 100;
    if (text(at - 1) != "," && text(at - 1) != "(") return text(at - 1) == "import" ? at - 1 : kNoToken;
    for (size_t before = at - 1; at - before < kMaxListLength; --before) {
      const std::string_view token = text(before);
      if (token == "import") return before;
      const bool is_part_of_list =
          token == "," || token == "." || (token == "(" && text(before - 1) == "import") || token == "as" ||
          (is_identifier(token) && has_item({",", ".", "(", "as", "import"}, text(before - 1))) ||
          text(before + 1) == "as";
      if (!is_part_of_list) break;
    }
    return kNoToken;
  }

  // Returns the index of the first Python import of a module, whether by `import ...` or by `from ...
  // import`, or kNoToken.
  [[nodiscard]] size_t find_import(Pattern module) const {
    return find_first(module, [&](size_t at) {
      return (text(at - 1) == "from" && has_item({"import", "."}, text(at + module.size()))) ||
             enclosing_import(at) != kNoToken;
    });
  }

  // Returns whether the name at `at` seems to be the student's own function, type or variable, rather than a
  // library's name in use.
  [[nodiscard]] bool declares(size_t at) const {
    constexpr size_t kMaxParametersLength = 200;
    if (has_item({"def", "class", "struct", "fn", "func", "fun", "define"}, text(at - 1))) return true;
    // In `new Name` and `Name[] variable`, the name is an existing type.
    if (text(at - 1) == "new" || (text(at + 1) == "[" && text(at + 2) == "]" && is_identifier(text(at + 3))))
      return false;
    // Without parentheses, the name is a variable, unless what follows shows it to be a template, a namespace
    // or a type.
    if (text(at + 1) != "(")
      return text(at + 1) != "<" && text(at + 1) != "." && text(at + 2) != ":" &&
             !is_identifier(text(at + 1));
    // With parentheses, the name is being declared if a function body follows them or a type comes before the
    // name.
    size_t end = at + 2;
    for (int depth = 1; depth > 0 && end < at + kMaxParametersLength; ++end) {
      if (text(end) == "(") ++depth;
      if (text(end) == ")") --depth;
    }
    return has_item({"{", "const", "noexcept", "throws"}, text(end)) || follows_type(at);
  }

  // Returns whether the token before `at` looks like a type name on the same line, as in `int sort(`.
  [[nodiscard]] bool follows_type(size_t at) const {
    if (is_python_ || !is_identifier(text(at - 1)) || text(at - 2) == "define") return false;
    const size_t start = tokens_[at - 1].offset;
    return !contains(source_.substr(start, tokens_[at].offset - start), "\n") &&
           !has_item({"return", "else", "do", "and", "or", "not", "in", "throw", "yield"}, text(at - 1));
  }

  // For the pattern QUALIFIER::NAME or QUALIFIER.NAME, returns the index of the first use of NAME without its
  // qualifier, or kNoToken. Such a use counts only if the source has brought NAME into scope from QUALIFIER.
  // NAME may itself be qualified, as in `Arrays.sort`.
  [[nodiscard]] size_t find_unqualified(Pattern qualifier, Pattern separator, Pattern name) const {
    const Pattern head = name.first(1);
    // In Python, `from QUALIFIER import NAME` is already a use of the name.
    const size_t imported = find_first(head, [&](size_t at) {
      const size_t start = is_python_ ? enclosing_import(at) : kNoToken;
      return start != kNoToken && text(start - 1) == qualifier.back() &&
             text(start - qualifier.size() - 1) == "from";
    });
    if (imported != kNoToken && name.size() == 1) return imported;
    // Recognises `using namespace std;`, `using std::sort`, `import java.util.*` and `from heapq import *`.
    const auto opens_qualifier = [&](size_t at) {
      const size_t end = at + qualifier.size();
      return (text(at - 1) == "namespace" && text(end) == ";") ||
             (text(end) == separator.front() &&
              has_item({"*", std::string(head.front())}, text(end + separator.size()))) ||
             (text(end) == "import" && text(end + 1) == "*");
    };
    // A name is bare unless it follows ".", "->" or "Scope::", or is the name of an included header.
    const auto is_bare = [&](size_t at) {
      const bool is_scoped =
          text(at - 1) == ":" && text(at - 2) == ":" && (is_identifier(text(at - 3)) || text(at - 3) == ">");
      return text(at - 1) != "." && !is_scoped && !(text(at - 1) == ">" && text(at - 2) == "-") &&
             text(at - 2) != "include";
    };
    const auto is_declared_here = [&](size_t at) { return is_bare(at) && declares(at); };
    const bool is_in_scope = imported != kNoToken || (find_first(qualifier, opens_qualifier) != kNoToken &&
                                                      find_first(head, is_declared_here) == kNoToken);
    return is_in_scope ? find_first(name, is_bare) : kNoToken;
  }

  std::string_view source_;
  std::vector<SourceToken> tokens_;
  bool is_python_;
};

}  // namespace

std::vector<ForbiddenUse> find_forbidden_uses(const FileSet& files, const Language& language,
                                              const Strings& patterns) {
  std::vector<ForbiddenUse> forbidden_uses;
  for (const auto& [name, source] : files) {
    const TokenSearch search(source, language);
    for (const std::string& pattern : patterns) {
      const size_t line = search.line_of(tokens_of(pattern));
      if (line > 0) forbidden_uses.push_back({pattern, name, line});
    }
  }
  return forbidden_uses;
}

}  // namespace judge
