#pragma once

#include "../common/heap.h"

namespace heapsort {

// The array after k < n deletions. O(n + k log n)
inline std::vector<int> reference(const std::vector<int>& values, size_t k) {
  heap::Heap array = heap::bottom_up(values);
  for (size_t done = 0; done < k; ++done) heap::retire_maximum(array, array.size() - done);
  return array;
}

}  // namespace heapsort
