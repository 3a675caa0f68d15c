#pragma once

#include <cstddef>
#include <utility>

#include "../common/slot_heap.h"

namespace heap_construction {

// After each insertion, swaps any child that is greater than its parent until there is none. O(n^2)
inline std::pair<std::vector<int>, std::vector<int>> brute(const std::vector<int>& values) {
  slot_heap::Slots grown;
  for (const int value : values) {
    grown.values.push_back(value);
    for (size_t slot = grown.values.size(); slot > 1; --slot) {
      if (grown[slot] > grown[slot / 2]) std::swap(grown[slot], grown[slot / 2]);
    }
  }
  slot_heap::Slots built{values};
  built.build();
  return {grown.values, built.values};
}

}  // namespace heap_construction
