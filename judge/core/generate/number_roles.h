#pragma once

// What a number is likely to be for, as far as its bounds and its place tell.

#include "judge/core/input/description.h"

namespace judge::input {

struct NumberRole {
  enum class Kind {
    parameter,  // of a whole case
    item,       // one of a long series of lines
    position,   // in such a line, an end of a range or a vertex
    coordinate,
    parent,  // bounded by the number of its line
  };

  Kind kind = Kind::parameter;
  Slot leader = 0;        // the first position or coordinate on its line
  int rank = 0;           // among those
  bool reversed = false;  // the upper end of the range comes first
};

// By slot.
std::vector<NumberRole> roles_in(const Description& description);

}  // namespace judge::input
