#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace judge {

// What one run of a solution did.
struct Trace {
  // Each edge of the control flow that the run took, and how often it took it.
  std::vector<std::pair<uint64_t, uint64_t>> edges;
  struct Comparison {
    // Identifies the comparison instruction in the program.
    uint64_t site;
    int64_t left;
    int64_t right;
  };
  // For each comparison that ran, its operands at the moment when they were closest.
  std::vector<Comparison> comparisons;
  // The first integer keys that the run gave to its hash tables.
  std::vector<int64_t> keys;
  // The number of basic blocks that ran, or kMaxWork if the run did not end in time.
  static constexpr uint64_t kMaxWork = UINT32_MAX;
  uint64_t work = 0;
};

}  // namespace judge
