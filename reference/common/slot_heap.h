#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

namespace slot_heap {

// The heap rules as the statements put them, for the brute forces: slots count from 1, and nothing is shared
// with heap.h.
struct Slots {
  std::vector<int> values;

  int& operator[](size_t slot) { return values.at(slot - 1); }

  void sink(size_t slot, size_t last) {
    size_t largest = slot;
    for (const size_t child : {2 * slot, 2 * slot + 1}) {
      if (child <= last && (*this)[child] > (*this)[largest]) largest = child;
    }
    if (largest == slot) return;
    std::swap((*this)[slot], (*this)[largest]);
    sink(largest, last);
  }

  // Subtrees do not overlap, so it is enough to finish both children before their parent.
  void build(size_t slot = 1) {
    if (slot > values.size()) return;
    build(2 * slot);
    build(2 * slot + 1);
    sink(slot, values.size());
  }
};

}  // namespace slot_heap
