#pragma once

// Makes one change to the value of an input, and carries the change through everything that depends on it.
//
// The parts of an input are identified by their addresses within its Value. That value must come from read(),
// which never shares a part between two places.

#include <optional>
#include <unordered_map>

#include "judge/core/input/description.h"

namespace judge::input {

// Something that the shrinker can make shorter. It is either a number that other parts are sized or indexed
// by, such as n, or the size of a collection that the input does not print.
struct Dimension {
  // A grid and a graph each have two sizes, which this tells apart.
  enum class Axis {
    // The items of a list, the iterations of a repeat, the rows of a grid or the vertices of a tree.
    primary,
    // The columns of a grid, the edges of a graph or the positions of a shuffle.
    secondary,
  };

  const Value* node = nullptr;
  Axis axis = Axis::primary;
  int64_t size = 0;
  int64_t min_size = 0;
};

// Removes `count` positions from a dimension, and so from every list, grid, graph and repeat that it sizes.
struct Cut {
  Dimension dimension;
  int64_t from = 0;
  int64_t count = 0;
  // If this is set, a number that the dimension bounds is taken for an index that counts from this base, and
  // is adjusted so that it still refers to the same item. Otherwise such a number is only clamped.
  std::optional<int64_t> base;
  // If this is true, a removed vertex merges into a neighbour and a shuffle loses positions. Otherwise the
  // vertex loses its edges and the shuffle loses values.
  bool contract = true;
};

// A change to an input: new values for some of its leaves, and a cut, which may be empty.
struct Edit {
  std::unordered_map<const Value*, Value> values;
  Cut cut;
};

// A single number, token or character of an input.
struct Leaf {
  const Value* node = nullptr;
  // Leaves that have the same type can swap their values.
  const Type* type = nullptr;
  // The number itself, or for a choice the index of its option.
  int64_t position = 0;
  // The positions that the leaf may have. For a member of a shuffle, that is only its present position.
  Bounds bounds;
  bool is_size = false;

  [[nodiscard]] bool is_number() const { return type->as<Choice>() == nullptr && bounds.span() > 0; }
  [[nodiscard]] Value value_at(int64_t other_position) const;
};

// Everything in an input that an Edit can change, in the order of the input.
struct InputIndex {
  std::vector<Dimension> dimensions;
  std::vector<Leaf> leaves;
  // The number of iterations and rows, which count toward the input's size even if they hold no leaf.
  size_t containers = 0;
};

InputIndex index_input(const Description& description, const Value& input);

// The result of applying an Edit.
struct Rebuilt {
  // The new input, or nothing if the edit leaves some part without a possible value. It may still break a
  // condition, so the caller has to validate it.
  std::optional<Value> value;
  // Whether Cut::base and Cut::contract were consulted. If not, changing them gives the same input again.
  bool used_base = false;
  bool used_contract = false;
};

Rebuilt rebuild(const Description& description, const Value& input, Edit edit);

}  // namespace judge::input
