#include "judge/commands/grade/person_index.h"

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

// Returns a name's normalised words in alphabetical order, so that "Doe, Jane" and "jane doe" give the same
// text.
std::string sorted_words(std::string_view name) {
  std::vector<std::string> words = normalized_words(name);
  std::ranges::sort(words);
  return join(words, " ");
}

// Returns a name's compact_name(). A number also loses its leading zeros, because a spreadsheet would drop
// them.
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
  people_[{MatchKind::exact, std::string(trim(name))}].insert(person);
  people_[{MatchKind::words, sorted_words(name)}].insert(person);
  // The part of an e-mail address before the @ is often the person's login.
  name = name.substr(0, name.find('@'));
  std::vector<std::string> words = normalized_words(name);
  const bool is_a_name = contains(name, " ") || contains(name, ",");
  // Without spaces, a name's words cannot be sorted, so each rotation is indexed: both "doejane" and
  // "janedoe".
  const size_t rotations = is_a_name ? std::min(words.size(), kMaxWords) : 1;
  for (size_t rotation = 0; rotation < rotations && !words.empty(); ++rotation) {
    people_[{MatchKind::letters, letters_of(join(words, ""))}].insert(person);
    // Clang 14 cannot compile std::ranges::rotate.
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
}

void PersonIndex::add_hint(size_t person, std::string_view text) {
  people_[{MatchKind::hint, letters_of(text)}].insert(person);
}

std::set<size_t> PersonIndex::find(std::string_view name) const {
  for (const auto& key : {std::pair(MatchKind::exact, std::string(trim(name))),
                          {MatchKind::words, sorted_words(name)},
                          {MatchKind::letters, letters_of(name)},
                          {MatchKind::hint, letters_of(name)}}) {
    if (const auto found = people_.find(key); !key.second.empty() && found != people_.end())
      return found->second;
  }
  return {};
}

}  // namespace judge
