#pragma once

#include "../common/heap.h"

namespace heap_construction {

// The heaps built top-down, in O(n log n), and bottom-up, in O(n).
inline std::pair<heap::Heap, heap::Heap> reference(const std::vector<int>& values) {
  heap::Heap top_down;
  for (const int value : values) heap::insert(top_down, value);
  return {top_down, heap::bottom_up(values)};
}

}  // namespace heap_construction
