#include "judge/commands/grade/forbidden.h"

#include <algorithm>
#include <span>

#include "judge/core/support/text.h"
#include "judge/core/toolchain/source_scan.h"
#include "judge/core/toolchain/source_tokens.h"

namespace judge {
namespace {

using Pattern = std::span<const std::string_view>;

class TokenSearch {
 public:
  TokenSearch(std::string_view source, const Language& language)
      : source_(source),
        tokens_(plain_tokens(source, language)),
        is_python_(language.syntax == Syntax::python) {
    std::erase_if(tokens_, [](const SourceToken& token) { return token.text == "\\"; });
  }

  // Zero if it is not used.
  [[nodiscard]] size_t line_of(Pattern pattern) const {
    size_t at = first(pattern, [](size_t) { return true; });
    if (is_python_ && pattern.size() > 1 && pattern.front() == "import")
      at = std::min(at, first_import(pattern.subspan(1)));
    if (pattern.size() > 1 && pattern.back() == "(") pattern = pattern.first(pattern.size() - 1);
    for (size_t start = 2; start < pattern.size(); ++start) {
      const size_t marks = pattern[start - 1] == "." ? 1 : pattern[start - 1] == ":" && start > 2 ? 2 : 0;
      if (marks > 0 && is_identifier(pattern[start]))
        at = std::min(at, first_unqualified(pattern.first(start - marks),
                                            pattern.subspan(start - marks, marks), pattern.subspan(start)));
    }
    return at < tokens_.size()
               ? 1 + static_cast<size_t>(std::ranges::count(source_.substr(0, tokens_[at].offset), '\n'))
               : 0;
  }

 private:
  // Empty beyond either end.
  [[nodiscard]] std::string_view text(size_t at) const { return at < tokens_.size() ? tokens_[at].text : ""; }

  [[nodiscard]] size_t first(Pattern pattern, const std::function<bool(size_t at)>& holds) const {
    for (size_t at = 0; at < tokens_.size() && !pattern.empty(); ++at) {
      size_t matched = 0;
      while (matched < pattern.size() && text(at + matched) == pattern[matched]) ++matched;
      if (matched == pattern.size() && holds(at)) return at;
    }
    return SIZE_MAX;
  }

  // The `import` of the list of names that this is in, if it is in one.
  [[nodiscard]] size_t import_before(size_t at) const {
    constexpr size_t kMaxListLength = 100;
    if (text(at - 1) != "," && text(at - 1) != "(") return text(at - 1) == "import" ? at - 1 : SIZE_MAX;
    for (size_t before = at - 1; at - before < kMaxListLength; --before) {
      const std::string_view token = text(before);
      if (token == "import") return before;
      const bool goes_on =
          token == "," || token == "." || (token == "(" && text(before - 1) == "import") || token == "as" ||
          (is_identifier(token) && has_item({",", ".", "(", "as", "import"}, text(before - 1))) ||
          text(before + 1) == "as";
      if (!goes_on) break;
    }
    return SIZE_MAX;
  }

  [[nodiscard]] size_t first_import(Pattern module) const {
    return first(module, [&](size_t at) {
      return (text(at - 1) == "from" && has_item({"import", "."}, text(at + module.size()))) ||
             import_before(at) != SIZE_MAX;
    });
  }

  // Whether this use of a name shows that the source has one of its own.
  [[nodiscard]] bool declares(size_t at) const {
    constexpr size_t kMaxParametersLength = 200;
    if (has_item({"def", "class", "struct", "fn", "func", "fun", "define"}, text(at - 1))) return true;
    if (text(at - 1) == "new" || (text(at + 1) == "[" && text(at + 2) == "]" && is_identifier(text(at + 3))))
      return false;
    if (text(at + 1) != "(")
      return text(at + 1) != "<" && text(at + 1) != "." && text(at + 2) != ":" &&
             !is_identifier(text(at + 1));
    size_t end = at + 2;
    for (int depth = 1; depth > 0 && end < at + kMaxParametersLength; ++end)
      depth += text(end) == "(" ? 1 : text(end) == ")" ? -1 : 0;
    return has_item({"{", "const", "noexcept", "throws"}, text(end)) || follows_type(at);
  }

  [[nodiscard]] bool follows_type(size_t at) const {
    if (is_python_ || !is_identifier(text(at - 1)) || text(at - 2) == "define") return false;
    const size_t start = tokens_[at - 1].offset;
    return !contains(source_.substr(start, tokens_[at].offset - start), "\n") &&
           !has_item({"return", "else", "do", "and", "or", "not", "in", "throw", "yield"}, text(at - 1));
  }

  // For QUALIFIER::NAME or QUALIFIER.NAME, where the name may have parts too.
  [[nodiscard]] size_t first_unqualified(Pattern qualifier, Pattern marks, Pattern name) const {
    const Pattern head = name.first(1);
    const size_t imported = first(head, [&](size_t at) {
      const size_t start = is_python_ ? import_before(at) : SIZE_MAX;
      return start != SIZE_MAX && text(start - 1) == qualifier.back() &&
             text(start - qualifier.size() - 1) == "from";
    });
    if (imported != SIZE_MAX && name.size() == 1) return imported;
    const auto opens = [&](size_t at) {
      const size_t end = at + qualifier.size();
      return (text(at - 1) == "namespace" && text(end) == ";") ||
             (text(end) == marks.front() &&
              has_item({"*", std::string(head.front())}, text(end + marks.size()))) ||
             (text(end) == "import" && text(end + 1) == "*");
    };
    const auto is_bare = [&](size_t at) {
      const bool is_scoped =
          text(at - 1) == ":" && text(at - 2) == ":" && (is_identifier(text(at - 3)) || text(at - 3) == ">");
      return text(at - 1) != "." && !is_scoped && !(text(at - 1) == ">" && text(at - 2) == "-") &&
             text(at - 2) != "include";
    };
    const auto is_own = [&](size_t at) { return is_bare(at) && declares(at); };
    const bool is_in_scope =
        imported != SIZE_MAX || (first(qualifier, opens) != SIZE_MAX && first(head, is_own) == SIZE_MAX);
    return is_in_scope ? first(name, is_bare) : SIZE_MAX;
  }

  std::string_view source_;
  std::vector<SourceToken> tokens_;
  bool is_python_;
};

}  // namespace

std::vector<ForbiddenUse> find_forbidden_uses(const FileSet& files, const Language& language,
                                              const Strings& patterns) {
  std::vector<ForbiddenUse> breaches;
  for (const auto& [name, source] : files) {
    const TokenSearch search(source, language);
    for (const std::string& pattern : patterns) {
      if (const size_t line = search.line_of(tokens_of(pattern)); line > 0)
        breaches.push_back({pattern, name, line});
    }
  }
  return breaches;
}

}  // namespace judge
