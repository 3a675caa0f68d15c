#pragma once

// Shapes are what make the generated tests find bugs. Uniformly random inputs expose few wrong solutions, so
// juries add special cases by hand: a tree that is a path, a list that is sorted, numbers that are all prime.
// Each such case is a shape: a small named function. docs/setter/generated-tests.md lists them for users.
//
// Shapes are grouped into categories, such as "tree", "order" and "numbers". A ShapeMenu lists the shapes of
// one category. Each value of an input gets one shape from every category that applies to it, so a list gets
// a "numbers" shape for its values and an "order" shape for their arrangement. Because the categories combine
// freely, a small set of functions gives thousands of kinds of input.
//
// A Style may fix a shape by name, for a whole category or for one value. That is how the presets in
// style.cpp cover the important shapes at full size, how a recipe file reproduces a test, and how `hack`
// varies one choice at a time. ShapeChooser leaves every other choice to the seed. It has a separate random
// stream for each value and category, so fixing one shape does not change which other shapes are chosen.
//
// A shape only proposes values. The code that calls it clamps them to the bounds and enforces the type's
// flags, and if a constraint fails, the generator falls back on plain random draws. So a shape need not know
// about the problem's constraints.
//
// To add a shape, write its function and append it to the menu in number_shapes.cpp, queries.cpp,
// order_shapes.cpp or graph_shapes.cpp. Use only integer arithmetic, and take anything that must stay the
// same for a whole series from the salt. List the shape in docs/setter/generated-tests.md, and put it in a
// preset if every problem should get it. A new category must also be added to all_shape_categories(). A
// longer menu changes what existing seeds choose, so after a release it needs a new generation (see
// generate.h).

#include <map>

#include "judge/core/generate/style.h"
#include "judge/core/input/description.h"

namespace judge::input {

// A named group of alternative shapes, such as "tree" with "random", "path" and "star". The first shape is
// the plainest, and is chosen more often than the others.
struct ShapeCategory {
  std::string_view name;
  std::vector<std::string_view> shapes;
};

// A shape category together with the implementation of each shape. `Function` is a function pointer, or an
// enum for shapes that the caller implements with a switch.
template <typename Function>
struct ShapeMenu : ShapeCategory {
  ShapeMenu(std::string_view category, std::initializer_list<std::pair<std::string_view, Function>> entries)
      : ShapeCategory{category} {
    for (const auto& [shape, function] : entries) {
      shapes.push_back(shape);
      functions.push_back(function);
    }
  }
  // Makes a category with the same shapes as `other`, under another name.
  ShapeMenu(std::string_view category, const ShapeMenu& other)
      : ShapeCategory{category, other.shapes}, functions(other.functions) {}

  std::vector<Function> functions;
};

// The shape that ShapeChooser picked from a menu.
template <typename Function>
struct ChosenShape {
  Function function;
  std::string_view name;
  // A random number from which the shape derives its parameters, such as the width of a band.
  uint64_t salt;
};

// A record of one shape that an input was generated with, from which a recipe can be written.
struct ShapeChoice {
  // The value's name and the category, as in "a.order". It can be used as a key of Style::choices.
  std::string key;
  std::string_view shape;
  const ShapeCategory* category;
  // Whether every choice under this key gave the same shape. In a repeat, each iteration may choose again.
  bool is_only_shape = true;
};

// Picks the shapes for one input, from the style where it names them and otherwise from the seed.
class ShapeChooser {
 public:
  ShapeChooser(const Description& description, const Style& style, uint64_t seed)
      : description_(description), style_(style), seed_(seed) {}

  // Picks a shape for the value in `slot`: the shape that the style fixes, or else `default_shape` if that is
  // not empty, or else a random shape, drawn again on every call.
  template <typename Function>
  ChosenShape<Function> choose(const ShapeMenu<Function>& menu, Slot slot,
                               std::string_view default_shape = {}) {
    const auto [index, salt] = decide(menu, slot, default_shape);
    return {menu.functions[index], menu.shapes[index], salt};
  }

  // The first shape chosen for each slot and category, in the order in which they were chosen.
  std::vector<ShapeChoice> shapes_used;

 private:
  // The chooser's state for one slot and category.
  struct State {
    // The index of the shape that the style or the default fixes, if any.
    std::optional<size_t> fixed;
    // A counter that seeds each choice. It starts at a hash of the seed, the slot and the category.
    uint64_t draws = 0;
    // The index of the first entry of `shapes_used` that has this state's key.
    size_t first = 0;
  };

  // Returns the index of the chosen shape, and its salt.
  std::pair<size_t, uint64_t> decide(const ShapeCategory& category, Slot slot,
                                     std::string_view default_shape);
  // Returns the name of the shape that the style fixes for this key or its category, or an empty string.
  [[nodiscard]] std::string_view fixed_shape(const ShapeCategory& category, const std::string& key) const;

  const Description& description_;
  const Style& style_;
  uint64_t seed_;
  std::map<std::pair<const ShapeCategory*, Slot>, State> states_;
};

// Returns one of the values. The same salt always picks the same position.
template <typename T>
T pick_by_salt(uint64_t salt, std::initializer_list<T> values) {
  return values.begin()[mix64(salt) % values.size()];
}

}  // namespace judge::input
