#include "judge/commands/grade/problem_names.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/grade/lms_names.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

std::string plain(std::string_view name) {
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
    const auto [entry, is_new] = by_name_.emplace(plain(problem.name), index);
    if (!is_new) {
      throw UserError({problem.file},
                      fmt::format("{} has the name {} too, so submissions could not tell them apart",
                                  problems[*entry->second]->file.native(), quote(problem.name)));
    }
    names.push_back(problem.name);
  }
  const auto own_names = by_name_;
  for (const std::string& alias : aliases) {
    const size_t sign = alias.find('=');
    if (sign == 0 || sign == std::string::npos)
      throw UserError({"--alias"}, "expected NAME=PROBLEM, found " + quote(alias));
    const std::string target = alias.substr(sign + 1);
    const auto meant = own_names.find(plain(target));
    if (meant == own_names.end())
      throw UserError({"--alias"},
                      fmt::format("no problem is called {}; {}", quote(target), suggestion(target, names)));
    if (by_name_.emplace(plain(alias.substr(0, sign)), meant->second).first->second != meant->second)
      throw UserError({"--alias"}, quote(alias.substr(0, sign)) + " already stands for another problem");
  }
  std::map<std::string, std::optional<size_t>> others;
  for (size_t index = 0; index < problems.size(); ++index) {
    const Problem& problem = *problems[index];
    for (const std::string& name :
         {problem.title, problem.function() != nullptr ? problem.function()->class_name : problem.title}) {
      std::optional<size_t>& owner = others.emplace(plain(name), index).first->second;
      if (owner != index) owner.reset();
    }
  }
  by_name_.merge(others);
}

std::optional<size_t> ProblemNames::find(std::string_view stem) const {
  // Canvas makes part-1-1 of a second part-1, so the marks come off one at a time.
  const size_t bare = stem_without_copy_suffix(stem).size();
  const size_t whole = std::min(stem.size(), stem.find('(', bare));
  std::optional<size_t> found;
  for (size_t length = whole; length >= bare && length > 0; --length) {
    const std::string_view reading = trim(stem.substr(0, length));
    const auto entry = length == whole || stem[length] == '-' || length == bare
                           ? by_name_.find(plain(reading))
                           : by_name_.end();
    if (entry == by_name_.end() || !entry->second) continue;
    // sum-2 may be sum2, or a second sum; only a problem that is called just that settles it.
    if (found && found != entry->second) return std::nullopt;
    found = entry->second;
    if (lower_case(reading) == lower_case(problem(*found).name)) break;
  }
  return found;
}

bool ProblemNames::is_variant(std::string_view stem, size_t problem) const {
  Strings words(1);
  for (size_t at = 0; at < stem.size(); ++at) {
    const char c = stem[at];
    const bool separates = contains(" -_.,()", {&c, 1});
    const bool turns =
        at > 0 && (is_digit(c) != is_digit(stem[at - 1]) || (c >= 'A' && c <= 'Z' && stem[at - 1] >= 'a'));
    if ((separates || turns) && !words.back().empty()) words.emplace_back();
    if (!separates) words.back() += lower_case({&c, 1});
  }
  // These say that they are something else.
  for (const char* word :
       {"brute", "slow", "naive", "gen", "generator", "stress", "checker", "old", "backup"}) {
    if (has_item(words, word)) return false;
  }
  for (size_t first = 0; first < words.size(); ++first) {
    std::string run;
    for (size_t last = first; last < words.size(); ++last) {
      const auto entry = by_name_.find(run += words[last]);
      if (entry != by_name_.end() && entry->second == problem) return true;
    }
  }
  return false;
}

}  // namespace judge
