#pragma once

// Generation 2 is a set of topics, such as the shape of a tree, each with a menu of named options. A style
// may fix an option by name, which is how a plan covers them all and how a search varies one at a time.

#include <map>

#include "judge/core/generate/style.h"
#include "judge/core/input/description.h"

namespace judge::input {

// The first option is the plainest.
struct Topic {
  std::string_view name;
  std::vector<std::string_view> options;
};

template <typename Make>
struct Menu : Topic {
  Menu(std::string_view topic, std::initializer_list<std::pair<std::string_view, Make>> entries)
      : Topic{topic} {
    for (const auto& [option, make] : entries) {
      options.push_back(option);
      makes.push_back(make);
    }
  }
  Menu(std::string_view topic, const Menu& other) : Topic{topic, other.options}, makes(other.makes) {}

  std::vector<Make> makes;
};

template <typename Make>
struct Chosen {
  Make make;
  std::string_view name;
  uint64_t salt;  // decides what the option leaves open
};

// An option that an input was made with.
struct MadeChoice {
  std::string key;  // "a.order"
  std::string_view option;
  const Topic* topic;
  bool is_only = true;  // that was taken under this key
};

class Choices {
 public:
  Choices(const Description& description, const Style& style, uint64_t seed)
      : description_(description), style_(style), seed_(seed) {}

  // What the style fixes, or else `usual` if that is given, or else a new draw each time.
  template <typename Make>
  Chosen<Make> take(const Menu<Make>& menu, Slot slot, std::string_view usual = {}) {
    const auto [index, salt] = decide(menu, slot, usual);
    return {menu.makes[index], menu.options[index], salt};
  }

  // The first for each name and topic.
  std::vector<MadeChoice> made;

 private:
  struct State {
    std::optional<size_t> fixed;
    uint64_t draws = 0;
    size_t first = 0;  // its place in `made`
  };

  std::pair<size_t, uint64_t> decide(const Topic& topic, Slot slot, std::string_view usual);
  [[nodiscard]] std::string_view fixed_option(const Topic& topic, const std::string& key) const;

  const Description& description_;
  const Style& style_;
  uint64_t seed_;
  std::map<std::pair<const Topic*, Slot>, State> states_;
};

// One of the values, by a salt.
template <typename T>
T by_salt(uint64_t salt, std::initializer_list<T> values) {
  return values.begin()[scramble(salt) % values.size()];
}

}  // namespace judge::input
