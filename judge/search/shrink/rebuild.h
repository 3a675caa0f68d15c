#pragma once

// Makes one change to the value of an input, and carries it through everything that depends on it.

#include <optional>
#include <unordered_map>

#include "judge/core/input/description.h"

namespace judge::input {

// Parts of an input are named by their address in its value, which must come from read().

// A number, or the unprinted size of a list, that other parts are sized or indexed by.
struct Dimension {
  const Value* node = nullptr;
  bool columns = false;  // of a grid; or the edges of a graph
  int64_t size = 0;
  int64_t min_size = 0;
};

// Takes positions out of an axis, and so out of every list, grid, graph and repeat that is sized by it.
struct Cut {
  Dimension dimension;
  int64_t from = 0;
  int64_t count = 0;
  // Numbers that the axis bounds are taken for positions that count from here, and follow what they point at.
  std::optional<int64_t> base;
  // Vertices merge into a neighbour rather than lose their edges. A shuffle loses positions rather than
  // values.
  bool contract = true;
};

struct Edit {
  std::unordered_map<const Value*, Value> values;
  Cut cut;
};

// A single number, token or character.
struct Leaf {
  const Value* node = nullptr;
  const Type* type = nullptr;  // sites of one type are alike
  int64_t position = 0;        // the number, or which option it is
  Bounds bounds;               // of the position; just the position if it can only trade places
  bool is_size = false;

  [[nodiscard]] bool is_number() const { return type->as<Choice>() == nullptr && bounds.span() > 0; }
  [[nodiscard]] Value value_at(int64_t other_position) const;
};

struct InputIndex {
  std::vector<Dimension> dimensions;
  std::vector<Leaf> leaves;
  size_t containers = 0;  // rounds and rows, which count toward the size even if they hold no site
};

InputIndex index_input(const Description& description, const Value& input);

struct Rebuilt {
  std::optional<Value> value;  // likely but not sure to be valid; empty if the edit cannot be carried through
  bool used_base = false;
  bool used_contract = false;
};

Rebuilt rebuild(const Description& description, const Value& input, Edit edit);

}  // namespace judge::input
