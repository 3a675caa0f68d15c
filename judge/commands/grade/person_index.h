#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace judge {

// "doejane" for "Doe, Jané", much as Canvas writes it.
std::string compact_name(std::string_view name);

// Finds people by their names, ids and logins, however those are typed.
class PersonIndex {
 public:
  void add(size_t person, std::string_view name);
  // Something that finds them only where nothing else fits anyone.
  void add_hint(size_t person, std::string_view text);

  // All who fit best: as it is written; else in any case, accents and order of words; else without spaces.
  [[nodiscard]] std::set<size_t> find(std::string_view name) const;

 private:
  enum class Fit { exact, words, letters, hint };

  std::map<std::pair<Fit, std::string>, std::set<size_t>> people_;
};

}  // namespace judge
