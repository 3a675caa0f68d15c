#pragma once

#include <algorithm>

#include "operations.h"

namespace priority_queue {

// Searches all the values for the largest. O(q^2)
inline std::vector<int> brute(const std::vector<int>& operations) {
  std::vector<int> values{kNothing};
  std::vector<int> results;
  for (const int operation : operations) {
    values.push_back(operation);
    if (operation != kNothing) continue;
    const auto largest = std::max_element(values.begin(), values.end());
    results.push_back(*largest);
    values.erase(largest);
  }
  return results;
}

}  // namespace priority_queue
