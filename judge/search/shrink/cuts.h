#pragma once

// These functions remove parts of shuffles, graphs and distinct lists, and repair the rest so that it is
// still a shuffle, a graph or a distinct list.

#include <unordered_map>

#include "judge/core/input/type.h"

namespace judge::input {

// The positions from `from` up to, but not including, `from + count`.
struct IndexRange {
  int64_t from = 0;
  int64_t count = 0;

  [[nodiscard]] bool contains(int64_t position) const { return position >= from && position - from < count; }
  // Returns where a position outside this range ends up when the range is removed.
  [[nodiscard]] int64_t after_removal(int64_t position) const {
    return position < from ? position : position - count;
  }
};

// Shortens a shuffle to a permutation of `required`, and renumbers what is left without changing its order.
// With `by_position`, it removes the items from position `from` on. Otherwise it removes by value: the
// numbers from the `from`-th smallest on, and of each token the occurrences from the `from`-th on.
std::vector<Value> cut_shuffle(std::vector<Value> items, const std::vector<Value>& required, int64_t from,
                               bool by_position);

// Replaces the k-th smallest number among the items by the k-th smallest number of `required`. It does
// nothing unless both have equally many distinct numbers.
void renumber(std::vector<Value>& items, const std::vector<Value>& required);

// Makes the items contain every value of `required`, by overwriting items that are not required.
void restore_missing(std::vector<Value>& items, const std::vector<Value>& required);

// Lowers numbers until they are distinct and at most `max_value`, keeping their order.
void make_distinct(std::vector<Value>& items, int64_t max_value);

// How the vertices that are removed from a graph merge into those that stay. Vertices count from 0.
struct VertexMerge {
  // Maps a removed vertex to the vertex that takes over its edges. A removed vertex that is connected to no
  // remaining vertex has no entry.
  std::unordered_map<int64_t, int64_t> survivor;
  // Says for each edge whether the merge contracts it.
  std::vector<bool> contracted;
};

// Removes vertices by contracting edges, which keeps a tree a tree and a connected graph connected.
VertexMerge merge_vertices(const Graph& graph, std::span<const Value> edges, IndexRange removed);

}  // namespace judge::input
