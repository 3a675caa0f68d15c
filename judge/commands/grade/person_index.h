#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace judge {

// Reduces a name to its letters and digits, in lower case and without accents. "Doe, Jané" becomes "doejane",
// which is much as Canvas writes it.
std::string compact_name(std::string_view name);

// Finds people by their names, ids and logins, and tolerates differences in how those are typed. A person is
// a number that the caller chooses.
class PersonIndex {
 public:
  // Makes a person findable by a name, an id, a login or an e-mail address.
  void add(size_t person, std::string_view name);
  // Makes a person findable by some text, but only if that text matches nobody's name from add().
  void add_hint(size_t person, std::string_view text);

  // Returns the people who match a name best. It tries the exact text first, then ignores case, accents and
  // the order of words, then also ignores spaces, and finally tries the hints.
  [[nodiscard]] std::set<size_t> find(std::string_view name) const;

 private:
  // The ways in which a name can match, from the strictest to the loosest.
  enum class MatchKind { exact, words, letters, hint };

  std::map<std::pair<MatchKind, std::string>, std::set<size_t>> people_;
};

}  // namespace judge
