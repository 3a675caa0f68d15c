// A bag is a persistent treap: a binary search tree by member, and a heap by the member's hash. Using the
// hash as the priority keeps the tree balanced without any random draw.

#include "judge/core/input/bag.h"

#include <array>

namespace judge::input {
namespace {

// A node of the treap is a list Value with these five items: the member, its number of copies, the total
// number of copies in the subtree, and the subtrees of the smaller and the greater members.
enum NodePart { kMember, kCopies, kSize, kLess, kGreater };

Value bag_node(const Value& member, int64_t copies, Value less, Value greater) {
  const Value size(copies + bag_size(less) + bag_size(greater));
  std::array parts{member, Value(copies), size, std::move(less), std::move(greater)};
  return Value::list(parts);
}

// Returns a copy of the node with new subtrees.
Value with_children(const Value& node, Value less, Value greater) {
  return bag_node(node[kMember], node[kCopies].number(), std::move(less), std::move(greater));
}

// Returns whether the root of `a` has a higher priority than the root of `b`, which must not be empty.
bool has_higher_priority(const Value& a, const Value& b) {
  return a.size() > 0 && a[kMember].hash() > b[kMember].hash();
}

// Merges two treaps. Every member of `less` must be smaller than every member of `greater`.
Value merge_bags(const Value& less, const Value& greater) {
  if (less.size() == 0 || greater.size() == 0) return less.size() == 0 ? greater : less;
  if (has_higher_priority(less, greater))
    return with_children(less, less[kLess], merge_bags(less[kGreater], greater));
  return with_children(greater, merge_bags(less, greater[kLess]), greater[kGreater]);
}

}  // namespace

int64_t bag_size(const Value& bag) { return bag.size() == 0 ? 0 : bag[kSize].number(); }

int64_t bag_count(const Value& bag, const Value& member) {
  if (bag.size() == 0) return 0;
  const std::strong_ordering order = member <=> bag[kMember];
  if (std::is_eq(order)) return bag[kCopies].number();
  return bag_count(bag[std::is_lt(order) ? kLess : kGreater], member);
}

Value bag_with(const Value& bag, const Value& member, bool add) {
  if (bag.size() == 0) return add ? bag_node(member, 1, bag, bag) : bag;
  const std::strong_ordering order = member <=> bag[kMember];
  if (std::is_eq(order)) {
    const int64_t copies = bag[kCopies].number() + (add ? 1 : -1);
    return copies == 0 ? merge_bags(bag[kLess], bag[kGreater])
                       : bag_node(member, copies, bag[kLess], bag[kGreater]);
  }
  // Change one subtree. If its new root has a higher priority than this node, rotate that root to the top.
  const Value child = bag_with(bag[std::is_lt(order) ? kLess : kGreater], member, add);
  if (std::is_lt(order)) {
    return has_higher_priority(child, bag)
               ? with_children(child, child[kLess], with_children(bag, child[kGreater], bag[kGreater]))
               : with_children(bag, child, bag[kGreater]);
  }
  return has_higher_priority(child, bag)
             ? with_children(child, with_children(bag, bag[kLess], child[kLess]), child[kGreater])
             : with_children(bag, bag[kLess], child);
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
