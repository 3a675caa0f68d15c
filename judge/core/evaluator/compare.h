#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "judge/core/problem/problem.h"

namespace judge {

// The first place where an output is wrong.
struct Difference {
  std::string message;
  size_t answer_offset = 0;
  size_t output_offset = 0;
  bool is_only_case = false;  // nothing but letter case and whitespace differs
};

// Empty if the output is right, which takes constant memory to find. Takes any bytes.
std::optional<Difference> compare(const Blob& answer, const Blob& output, const Comparison& comparison);

}  // namespace judge
