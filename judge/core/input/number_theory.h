#pragma once

#include "judge/core/input/expression.h"

namespace judge::input {

// Tests primality with deterministic Miller-Rabin, which is exact and fast for every 64-bit number.
bool is_prime(uint64_t number);

// Returns the square root, rounded down. The number must not be negative.
Int128 square_root(Int128 number);

// Returns the greatest common divisor, which is never negative.
Int128 gcd128(Int128 a, Int128 b);

}  // namespace judge::input
