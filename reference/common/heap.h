#pragma once

#include <cstddef>
#include <utility>
#include <vector>

namespace heap {

// A max-heap in which the children of index i are 2i + 1 and 2i + 2.
using Heap = std::vector<int>;

// O(log n)
inline void insert(Heap& heap, int value) {
  heap.push_back(value);
  for (size_t at = heap.size() - 1; at > 0 && heap[at] > heap[(at - 1) / 2]; at = (at - 1) / 2)
    std::swap(heap[at], heap[(at - 1) / 2]);
}

// Within the first `size` items. O(log n)
inline void sink(Heap& heap, size_t at, size_t size) {
  for (size_t child = 2 * at + 1; child < size; child = 2 * at + 1) {
    if (child + 1 < size && heap[child + 1] > heap[child]) ++child;
    if (heap[child] <= heap[at]) return;
    std::swap(heap[at], heap[child]);
    at = child;
  }
}

// O(n)
inline Heap bottom_up(Heap values) {
  for (size_t parent = values.size() / 2; parent-- > 0;) sink(values, parent, values.size());
  return values;
}

// Moves the maximum of the first `size` items to the last of them, and makes a heap of the others.
inline void retire_maximum(Heap& heap, size_t size) {
  std::swap(heap[0], heap[size - 1]);
  sink(heap, 0, size - 1);
}

}  // namespace heap
