#pragma once

// Generation 2 is a set of topics, such as the shape of a tree, each with a menu of named options. A style
// may fix an option by name, which is how a plan covers them all and how a search varies one at a time.

#include <map>

#include "judge/core/generate/style.h"
#include "judge/core/input/description.h"

namespace judge::input {

// The first option is the plainest.
struct ShapeCategory {
  std::string_view name;
  std::vector<std::string_view> shapes;
};

template <typename Make>
struct ShapeMenu : ShapeCategory {
  ShapeMenu(std::string_view topic, std::initializer_list<std::pair<std::string_view, Make>> entries)
      : ShapeCategory{topic} {
    for (const auto& [option, make] : entries) {
      shapes.push_back(option);
      functions.push_back(make);
    }
  }
  ShapeMenu(std::string_view topic, const ShapeMenu& other)
      : ShapeCategory{topic, other.shapes}, functions(other.functions) {}

  std::vector<Make> functions;
};

template <typename Make>
struct ChosenShape {
  Make function;
  std::string_view name;
  uint64_t salt;  // decides what the option leaves open
};

// An option that an input was made with.
struct ShapeChoice {
  std::string key;  // "a.order"
  std::string_view shape;
  const ShapeCategory* category;
  bool is_only = true;  // that was taken under this key
};

class ShapeChooser {
 public:
  ShapeChooser(const Description& description, const Style& style, uint64_t seed)
      : description_(description), style_(style), seed_(seed) {}

  // What the style fixes, or else `usual` if that is given, or else a new draw each time.
  template <typename Make>
  ChosenShape<Make> choose(const ShapeMenu<Make>& menu, Slot slot, std::string_view usual = {}) {
    const auto [index, salt] = decide(menu, slot, usual);
    return {menu.functions[index], menu.shapes[index], salt};
  }

  // The first for each name and topic.
  std::vector<ShapeChoice> made;

 private:
  struct State {
    std::optional<size_t> fixed;
    uint64_t draws = 0;
    size_t first = 0;  // its place in `made`
  };

  std::pair<size_t, uint64_t> decide(const ShapeCategory& topic, Slot slot, std::string_view usual);
  [[nodiscard]] std::string_view fixed_option(const ShapeCategory& topic, const std::string& key) const;

  const Description& description_;
  const Style& style_;
  uint64_t seed_;
  std::map<std::pair<const ShapeCategory*, Slot>, State> states_;
};

// One of the values, by a salt.
template <typename T>
T pick_by_salt(uint64_t salt, std::initializer_list<T> values) {
  return values.begin()[mix64(salt) % values.size()];
}

}  // namespace judge::input
