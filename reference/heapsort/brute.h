#pragma once

#include "../common/slot_heap.h"

namespace heapsort {

// Rebuilds the whole heap after each deletion, which moves nothing but the root. O(nk)
inline std::vector<int> brute(const std::vector<int>& values, size_t k) {
  slot_heap::Slots slots{values};
  std::vector<int> deleted;
  for (slots.build(); deleted.size() < k; slots.build()) {
    deleted.insert(deleted.begin(), slots[1]);
    slots[1] = slots.values.back();
    slots.values.pop_back();
  }
  slots.values.insert(slots.values.end(), deleted.begin(), deleted.end());
  return slots.values;
}

}  // namespace heapsort
