#pragma once

// When a generated test has to be drawn again, these functions choose its style. `attempt` counts the inputs
// that equalled an earlier test, and `rejections` those that were not valid.

#include "judge/core/generate/style.h"

namespace judge {

// A test is given up after this many invalid inputs.
constexpr uint64_t kMaxRejections = 200;
constexpr uint64_t kRejectionsBeforeResizing = 10;

// This is the rule of generations 1 and 2. It drops the shapes of the values, and later picks random sizes.
input::Style plain_retry_style(const input::Style& planned, uint64_t attempt, uint64_t rejections,
                               uint64_t seed);

// This is the rule from generation 3 on, and in any generation for a test with a condition on its answer. It
// tries many kinds of values at each size, and moves away from the planned size slowly.
input::Style varied_retry_style(const input::Style& planned, uint64_t attempt, uint64_t rejections,
                                uint64_t seed);

}  // namespace judge
