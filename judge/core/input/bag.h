#pragma once

// A multiset as a value. A change takes logarithmic time and leaves the old bag as it was, so going back on a
// round costs nothing. The empty list is the empty bag.

#include "judge/core/input/value.h"

namespace judge::input {

int64_t bag_size(const Value& bag);
int64_t bag_count(const Value& bag, const Value& member);
// With one copy more, or one fewer if there is one.
Value bag_with(const Value& bag, const Value& member, bool more);
// How many members are less.
int64_t bag_rank(const Value& bag, const Value& member);
// By rank, from 0.
const Value& bag_member(const Value& bag, int64_t rank);

}  // namespace judge::input
