#pragma once

#include "../common/heap.h"
#include "operations.h"

namespace priority_queue {

// A binary heap. O(q log q)
inline std::vector<int> reference(const std::vector<int>& operations) {
  heap::Heap queue;
  std::vector<int> results;
  for (const int operation : operations) {
    if (operation != kNothing) {
      heap::insert(queue, operation);
    } else if (queue.empty()) {
      results.push_back(kNothing);
    } else {
      heap::retire_maximum(queue, queue.size());
      results.push_back(queue.back());
      queue.pop_back();
    }
  }
  return results;
}

}  // namespace priority_queue
