#pragma once

// Taking parts out of shuffles, graphs and distinct lists so that they stay what they are.

#include <unordered_map>

#include "judge/core/input/type.h"

namespace judge::input {

// The positions from `from` up to, but not including, `from + count`.
struct IndexRange {
  int64_t from = 0;
  int64_t count = 0;

  [[nodiscard]] bool contains(int64_t position) const { return position >= from && position - from < count; }
  // Where a position outside the gap is once the gap has closed.
  [[nodiscard]] int64_t closed(int64_t position) const {
    return position < from ? position : position - count;
  }
};

// Removes items until what is left is a permutation of `wanted`, renumbering in order. It removes those from
// position `from` on, or else the `from`-th and later of each token and of the distinct numbers.
std::vector<Value> cut_shuffle(std::vector<Value> items, const std::vector<Value>& wanted, int64_t from,
                               bool by_position);

// Gives the items that are numbers the numbers of `wanted`, keeping their order, if there are as many
// distinct ones.
void renumber(std::vector<Value>& items, const std::vector<Value>& wanted);

// Puts the values of `wanted` that the items lack in the place of items that are not wanted.
void restore_missing(std::vector<Value>& items, const std::vector<Value>& wanted);

// Lowers numbers until they are distinct and at most `most`, keeping their order.
void make_distinct(std::vector<Value>& items, int64_t most);

// For each vertex in the gap, the vertex outside it that it merges into, if it is connected to one. Vertices
// count from 0. Merging contracts the edges that are marked in `contracted`.
struct Merging {
  std::unordered_map<int64_t, int64_t> survivor;
  std::vector<bool> contracted;
};
Merging merge_vertices(const Graph& graph, std::span<const Value> edges, IndexRange gap);

}  // namespace judge::input
