#include "judge/core/formats/glob.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>

#include "judge/core/support/text.h"

namespace judge {

Glob::Glob(const Yaml& pattern) {
  constexpr size_t kMaxLength = 1000;
  constexpr size_t kMaxExpansions = 2000;
  if (pattern.text().size() > kMaxLength)
    pattern.fail(fmt::format("a pattern has at most {} characters", kMaxLength));
  if (contains(pattern.text(), "**")) pattern.fail("'**' is not allowed in a pattern");
  // fnmatch() has more special characters than the format's patterns do.
  std::string escaped;
  for (const char c : pattern.text()) {
    if (c == '?' || c == '[' || c == '\\') escaped += '\\';
    escaped += c;
  }
  if (escaped.ends_with('/')) escaped.pop_back();

  std::vector<std::string> pending{escaped};
  for (size_t expansions = 0; !pending.empty(); ++expansions) {
    if (expansions + pending.size() > kMaxExpansions)
      pattern.fail(fmt::format("this pattern's braces expand to more than {} patterns", kMaxExpansions));
    const std::string text = std::move(pending.back());
    pending.pop_back();
    // Expand the innermost pair of braces first, so that nested braces work.
    const size_t close = text.find('}');
    const size_t open = text.rfind('{', close);
    if ((open == std::string::npos) != (close == std::string::npos))
      pattern.fail("this pattern's braces do not pair up");
    if (close == std::string::npos) {
      alternatives_.push_back(text);
      continue;
    }
    for (const std::string_view alternative :
         split(std::string_view(text).substr(open + 1, close - open - 1), ','))
      pending.push_back(text.substr(0, open).append(trim(alternative)).append(text, close + 1));
  }
}

bool Glob::any_matches(const std::string& path, int flags) const {
  return std::ranges::any_of(alternatives_, [&](const std::string& alternative) {
    return ::fnmatch(alternative.c_str(), path.c_str(), flags) == 0;
  });
}

bool Glob::matches(const std::string& path) const { return any_matches(path, FNM_PATHNAME); }

bool Glob::matches_it_or_a_parent(const std::string& path) const {
  return any_matches(path, FNM_PATHNAME | FNM_LEADING_DIR);
}

}  // namespace judge
