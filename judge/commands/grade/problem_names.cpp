#include "judge/commands/grade/problem_names.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/grade/lms_names.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// Returns a name in lower case, without ASCII spaces and punctuation. A name that has nothing else is
// returned unchanged.
std::string normalized_problem_name(std::string_view name) {
  std::string kept = lower_case(name);
  std::erase_if(kept, [](char c) { return !is_letter(c) && !is_digit(c) && (c & 0x80) == 0; });
  return kept.empty() ? std::string(name) : kept;
}

}  // namespace

ProblemNames::ProblemNames(const std::vector<const Problem*>& problems,
                           const std::vector<std::string>& aliases)
    : problems_(problems) {
  Strings names;
  for (size_t index = 0; index < problems.size(); ++index) {
    const Problem& problem = *problems[index];
    const auto [entry, is_new] = by_name_.emplace(normalized_problem_name(problem.name), index);
    if (!is_new) {
      throw UserError({problem.file},
                      fmt::format("the problem {} is also called {}, so students' files could not be matched "
                                  "to one of the two; rename one problem",
                                  problems[*entry->second]->file.native(), quote(problem.name)));
    }
    names.push_back(problem.name);
  }
  const auto by_problem_name = by_name_;
  for (const std::string& alias : aliases) {
    const size_t equals_sign = alias.find('=');
    if (equals_sign == 0 || equals_sign == std::string::npos)
      throw UserError({"--alias"}, "expected NAME=PROBLEM, found " + quote(alias));
    const std::string target = alias.substr(equals_sign + 1);
    const auto target_entry = by_problem_name.find(normalized_problem_name(target));
    if (target_entry == by_problem_name.end())
      throw UserError({"--alias"},
                      fmt::format("no problem is called {}; {}", quote(target), suggestion(target, names)));
    const std::string name = alias.substr(0, equals_sign);
    const auto entry = by_name_.emplace(normalized_problem_name(name), target_entry->second).first;
    if (entry->second != target_entry->second)
      throw UserError({"--alias"}, quote(name) + " already stands for another problem");
  }
  // Titles and class names count only where they are unique, and merge() never lets them replace a name or an
  // alias.
  std::map<std::string, std::optional<size_t>> by_title_or_class;
  for (size_t index = 0; index < problems.size(); ++index) {
    const Problem& problem = *problems[index];
    for (const std::string& name :
         {problem.title, problem.function() != nullptr ? problem.function()->class_name : problem.title}) {
      std::optional<size_t>& owner =
          by_title_or_class.emplace(normalized_problem_name(name), index).first->second;
      if (owner != index) owner.reset();
    }
  }
  by_name_.merge(by_title_or_class);
}

std::optional<size_t> ProblemNames::find(std::string_view stem) const {
  // Canvas renames a second upload of part-1 to part-1-1, so a suffix may belong to the problem's name. Try
  // each length at which a suffix starts, from the longest name to the shortest.
  const size_t min_length = stem_without_copy_suffix(stem).size();
  const size_t max_length = std::min(stem.size(), stem.find('(', min_length));
  std::optional<size_t> found;
  for (size_t length = max_length; length >= min_length && length > 0; --length) {
    const bool ends_at_suffix = length == max_length || stem[length] == '-' || length == min_length;
    if (!ends_at_suffix) continue;
    const std::string_view candidate = trim(stem.substr(0, length));
    const auto entry = by_name_.find(normalized_problem_name(candidate));
    if (entry == by_name_.end() || !entry->second) continue;
    // "sum-2" may mean the problem sum2, or be a second copy of "sum". If both problems exist, the name is
    // ambiguous, unless a problem is called exactly "sum-2".
    if (found && found != entry->second) return std::nullopt;
    found = entry->second;
    if (lower_case(candidate) == lower_case(problem(*found).name)) break;
  }
  return found;
}

bool ProblemNames::is_variant(std::string_view stem, size_t problem) const {
  // Split the stem into words: at punctuation, between letters and digits, and at the capitals of camelCase.
  Strings words(1);
  for (size_t at = 0; at < stem.size(); ++at) {
    const char c = stem[at];
    const bool is_separator = contains(" -_.,()", {&c, 1});
    const bool starts_word =
        at > 0 && (is_digit(c) != is_digit(stem[at - 1]) || (c >= 'A' && c <= 'Z' && stem[at - 1] >= 'a'));
    if ((is_separator || starts_word) && !words.back().empty()) words.emplace_back();
    if (!is_separator) words.back() += lower_case({&c, 1});
  }
  // A file with one of these words in its name is a helper or an outdated copy, and no rival to the solution.
  for (const char* word :
       {"brute", "slow", "naive", "gen", "generator", "stress", "checker", "old", "backup"}) {
    if (has_item(words, word)) return false;
  }
  // The stem is a variant if some consecutive words in it spell one of the problem's names.
  for (size_t first = 0; first < words.size(); ++first) {
    std::string joined;
    for (size_t last = first; last < words.size(); ++last) {
      joined += words[last];
      const auto entry = by_name_.find(joined);
      if (entry != by_name_.end() && entry->second == problem) return true;
    }
  }
  return false;
}

}  // namespace judge
