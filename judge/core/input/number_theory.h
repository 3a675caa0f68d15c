#pragma once

#include "judge/core/input/expression.h"

namespace judge::input {

// Exact, and quick, for every 64-bit number.
bool is_prime(uint64_t number);

// Rounded down. The number must not be negative.
Wide square_root(Wide number);

// Never negative.
Wide common_divisor(Wide a, Wide b);

}  // namespace judge::input
