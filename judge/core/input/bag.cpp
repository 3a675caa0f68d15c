// A treap whose priorities are the hashes of its members.

#include "judge/core/input/bag.h"

#include <array>

namespace judge::input {
namespace {

enum NodePart { kMember, kCopies, kSize, kLess, kGreater };

Value bag_node(const Value& member, int64_t copies, Value less, Value greater) {
  const Value size(copies + bag_size(less) + bag_size(greater));
  std::array parts{member, Value(copies), size, std::move(less), std::move(greater)};
  return Value::list(parts);
}

Value with_sides(const Value& node, Value less, Value greater) {
  return bag_node(node[kMember], node[kCopies].number(), std::move(less), std::move(greater));
}

bool belongs_above(const Value& a, const Value& b) {
  return a.size() > 0 && a[kMember].hash() > b[kMember].hash();
}

Value joined_bags(const Value& less, const Value& greater) {
  if (less.size() == 0 || greater.size() == 0) return less.size() == 0 ? greater : less;
  if (belongs_above(less, greater))
    return with_sides(less, less[kLess], joined_bags(less[kGreater], greater));
  return with_sides(greater, joined_bags(less, greater[kLess]), greater[kGreater]);
}

}  // namespace

int64_t bag_size(const Value& bag) { return bag.size() == 0 ? 0 : bag[kSize].number(); }

int64_t bag_count(const Value& bag, const Value& member) {
  if (bag.size() == 0) return 0;
  const std::strong_ordering order = member <=> bag[kMember];
  return std::is_eq(order) ? bag[kCopies].number()
                           : bag_count(bag[std::is_lt(order) ? kLess : kGreater], member);
}

Value bag_with(const Value& bag, const Value& member, bool more) {
  if (bag.size() == 0) return more ? bag_node(member, 1, bag, bag) : bag;
  const std::strong_ordering order = member <=> bag[kMember];
  if (std::is_eq(order)) {
    const int64_t copies = bag[kCopies].number() + (more ? 1 : -1);
    return copies == 0 ? joined_bags(bag[kLess], bag[kGreater])
                       : bag_node(member, copies, bag[kLess], bag[kGreater]);
  }
  const Value side = bag_with(bag[std::is_lt(order) ? kLess : kGreater], member, more);
  if (std::is_lt(order)) {
    return belongs_above(side, bag)
               ? with_sides(side, side[kLess], with_sides(bag, side[kGreater], bag[kGreater]))
               : with_sides(bag, side, bag[kGreater]);
  }
  return belongs_above(side, bag) ? with_sides(side, with_sides(bag, bag[kLess], side[kLess]), side[kGreater])
                                  : with_sides(bag, bag[kLess], side);
}

int64_t bag_rank(const Value& bag, const Value& member) {
  if (bag.size() == 0) return 0;
  if (member <= bag[kMember]) return bag_rank(bag[kLess], member);
  return bag_size(bag[kLess]) + bag[kCopies].number() + bag_rank(bag[kGreater], member);
}

const Value& bag_member(const Value& bag, int64_t rank) {
  const int64_t less = bag_size(bag[kLess]);
  if (rank < less) return bag_member(bag[kLess], rank);
  rank -= less + bag[kCopies].number();
  return rank < 0 ? bag[kMember] : bag_member(bag[kGreater], rank);
}

}  // namespace judge::input
