#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/core/problem/problem.h"

namespace judge {

// The first place at which an output differs from the expected answer.
struct Difference {
  std::string message;
  size_t answer_offset = 0;
  size_t output_offset = 0;
  // Whether the two texts differ only in letter case and whitespace.
  bool is_only_case = false;
};

// Returns the first difference, or nothing if the output is correct. The texts may hold any bytes. Checking a
// correct output takes constant memory.
std::optional<Difference> compare(const Blob& answer, const Blob& output, const Comparison& comparison);

}  // namespace judge
