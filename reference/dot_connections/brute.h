#pragma once

#include <cstddef>
#include <vector>

namespace dot_connections {

// Compares every two dots. O(n^2)
inline long long brute(const std::vector<int>& labels) {
  long long total = 0;
  for (size_t right = 0; right < labels.size(); ++right) {
    for (size_t left = 0; left < right; ++left)
      total += labels[left] == labels[right] ? static_cast<long long>(right - left) : 0;
  }
  return total;
}

}  // namespace dot_connections
