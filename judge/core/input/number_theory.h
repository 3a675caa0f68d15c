#pragma once

#include "judge/core/input/expression.h"

namespace judge::input {

// Exact, and quick, for every 64-bit number.
bool is_prime(uint64_t number);

// Rounded down. The number must not be negative.
Int128 square_root(Int128 number);

// Never negative.
Int128 gcd128(Int128 a, Int128 b);

}  // namespace judge::input
