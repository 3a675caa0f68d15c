#pragma once

#include <cstdio>
#include <cstdlib>
#include <vector>

namespace io {

// The next integer of standard input, which must have one.
inline long long read_number() {
  long long value = 0;
  if (std::scanf("%lld", &value) != 1) std::exit(1);
  return value;
}

inline std::vector<int> read_numbers(long long count) {
  std::vector<int> values(static_cast<size_t>(count));
  for (int& value : values) value = static_cast<int>(read_number());
  return values;
}

inline void print_line(const std::vector<int>& values) {
  for (size_t i = 0; i < values.size(); ++i) std::printf(i == 0 ? "%d" : " %d", values[i]);
  std::puts("");
}

}  // namespace io
