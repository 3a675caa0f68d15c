#pragma once

// Guesses what each number of an input means, from its bounds and its place in the description, so that
// generation 2 can give it a fitting shape. A wrong guess only makes tests less sharp, never invalid.

#include "judge/core/input/description.h"

namespace judge::input {

// The likely meaning of one field.
struct NumberRole {
  enum class Kind {
    // A value that occurs once in a test case, such as k.
    parameter,
    // A value on each of many lines, with no more specific role.
    item,
    // An end of a range or a vertex, on each of many lines, such as l and r in a query.
    position,
    // One of two consecutive numbers of the same type on each of many lines, such as x and y.
    coordinate,
    // A number whose upper bound uses the index of its line, such as the parent of vertex i.
    parent,
  };

  Kind kind = Kind::parameter;
  // For a position or coordinate, the slot of the first number in its group: l for (l, r), and x for (x, y).
  Slot leader = 0;
  // The index of a position or coordinate within its group, where the leader has index 0.
  int rank = 0;
  // Whether the upper end of a range comes before the lower end, as in `r: int(1, n), l: int(1, r)`.
  bool reversed = false;
  // Whether a position is an index into something of the input, and not just an end of a range.
  bool is_index = false;
};

// Returns the role of every name, indexed by slot.
std::vector<NumberRole> roles_in(const Description& description);

// Returns the names of the numbers that occur once in a test case and are not sizes.
std::vector<std::string> parameter_names(const Description& description);

}  // namespace judge::input
