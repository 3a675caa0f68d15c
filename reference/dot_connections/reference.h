#pragma once

#include <cstddef>
#include <vector>

namespace dot_connections {

// Each label adds its second position and takes away its first. The labels are 1 to n, each twice. O(n)
inline long long reference(const std::vector<int>& labels) {
  std::vector<bool> seen(labels.size() / 2 + 1);
  long long total = 0;
  for (long long position = 1; const int label : labels) {
    total += seen[static_cast<size_t>(label)] ? position : -position;
    seen[static_cast<size_t>(label)] = true;
    ++position;
  }
  return total;
}

}  // namespace dot_connections
