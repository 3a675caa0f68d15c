#pragma once

// A bag is the input language's multiset, stored as a Value. A change takes logarithmic time and leaves the
// old bag intact, so the generator and the reader can undo an iteration at no cost. The empty list is the
// empty bag.

#include "judge/core/input/value.h"

namespace judge::input {

// Returns the number of members, counting every copy.
int64_t bag_size(const Value& bag);
// Returns how many copies of `member` the bag has.
int64_t bag_count(const Value& bag, const Value& member);
// Returns the bag with one copy of `member` added or, if `add` is false, removed. Removing a member that is
// absent changes nothing.
Value bag_with(const Value& bag, const Value& member, bool add);
// Returns how many members of the bag are less than `member`.
int64_t bag_rank(const Value& bag, const Value& member);
// Returns the member at this position in ascending order, counting from 0. The rank must be below bag_size().
const Value& bag_member(const Value& bag, int64_t rank);

}  // namespace judge::input
