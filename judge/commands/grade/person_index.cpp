#include "judge/commands/grade/person_index.h"

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

std::string sorted_words(std::string_view name) {
  std::vector<std::string> words = normalized_words(name);
  std::ranges::sort(words);
  return join(words, " ");
}

// A spreadsheet drops the zeros before a number.
std::string letters_of(std::string_view name) {
  const std::string letters = compact_name(name);
  return std::ranges::all_of(letters, is_digit)
             ? letters.substr(std::min(letters.find_first_not_of('0'), letters.size()))
             : letters;
}

}  // namespace

std::string compact_name(std::string_view name) { return join(normalized_words(name), ""); }

void PersonIndex::add(size_t person, std::string_view name) {
  constexpr size_t kMaxWords = 8;
  people_[{Fit::exact, std::string(trim(name))}].insert(person);
  people_[{Fit::words, sorted_words(name)}].insert(person);
  // An address without its host is often a login.
  name = name.substr(0, name.find('@'));
  std::vector<std::string> words = normalized_words(name);
  const bool is_a_name = contains(name, " ") || contains(name, ",");
  for (size_t turn = 0; turn < (is_a_name ? std::min(words.size(), kMaxWords) : 1) && !words.empty();
       ++turn) {
    people_[{Fit::letters, letters_of(join(words, ""))}].insert(person);
    std::rotate(words.begin(), words.begin() + 1, words.end());  // Clang 14 cannot compile that of ranges
  }
}

void PersonIndex::add_hint(size_t person, std::string_view text) {
  people_[{Fit::hint, letters_of(text)}].insert(person);
}

std::set<size_t> PersonIndex::find(std::string_view name) const {
  for (const auto& key : {std::pair(Fit::exact, std::string(trim(name))),
                          {Fit::words, sorted_words(name)},
                          {Fit::letters, letters_of(name)},
                          {Fit::hint, letters_of(name)}}) {
    if (const auto found = people_.find(key); !key.second.empty() && found != people_.end())
      return found->second;
  }
  return {};
}

}  // namespace judge
