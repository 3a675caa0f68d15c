#pragma once

#include "../common/io.h"

namespace priority_queue {

// An operation is the value to insert, or this. A result is the value deleted, or this if the queue was
// empty.
constexpr int kNothing = 0;

inline void answer_with(std::vector<int> (*solve)(const std::vector<int>&)) {
  std::vector<int> operations(static_cast<size_t>(io::read_number()));
  for (int& operation : operations) {
    char initial = 0;
    if (std::scanf(" %c%*s", &initial) != 1) std::exit(1);
    operation = initial == 'i' ? static_cast<int>(io::read_number()) : kNothing;
  }
  for (const int result : solve(operations))
    result == kNothing ? std::puts("empty") : std::printf("%d\n", result);
}

}  // namespace priority_queue
