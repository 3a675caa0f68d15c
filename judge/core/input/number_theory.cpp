#include "judge/core/input/number_theory.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

namespace judge::input {
namespace {

uint64_t multiply_mod(uint64_t a, uint64_t b, uint64_t modulus) {
  __extension__ using Unsigned = unsigned __int128;
  return modulus <= UINT32_MAX ? a * b % modulus : static_cast<uint64_t>(Unsigned{a} * b % modulus);
}

// Returns whether an odd number passes the Miller-Rabin test for this base.
bool is_probable_prime(uint64_t number, uint64_t base) {
  const int twos = std::countr_zero(number - 1);
  uint64_t power = 1;
  for (uint64_t exponent = (number - 1) >> twos; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) power = multiply_mod(power, base, number);
    base = multiply_mod(base, base, number);
  }
  if (power == 1) return true;
  for (int squarings = 1; squarings < twos && power != number - 1; ++squarings)
    power = multiply_mod(power, power, number);
  return power == number - 1;
}

}  // namespace

bool is_prime(uint64_t number) {
  // No composite below 2^64 passes the test for all of these bases, and no composite below kFourBasesLimit
  // passes it for the first four.
  constexpr std::array<uint64_t, 12> kBases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  constexpr uint64_t kFourBasesLimit = 3'215'031'751;
  for (const uint64_t base : kBases) {
    if (number % base == 0) return number == base;
  }
  return number > 1 &&
         std::ranges::all_of(std::span(kBases).first(number < kFourBasesLimit ? 4 : kBases.size()),
                             [&](uint64_t base) { return is_probable_prime(number, base); });
}

Int128 square_root(Int128 number) {
  auto root = static_cast<Int128>(std::sqrt(static_cast<double>(number)));
  // A double has only 53 bits, so a large root needs a step of Newton's method before the final adjustment.
  if (root > INT32_MAX) root = (root + number / root) / 2;
  while (root * root > number) --root;
  while ((root + 1) * (root + 1) <= number) ++root;
  return root;
}

Int128 gcd128(Int128 a, Int128 b) {
  a = magnitude(a);
  b = magnitude(b);
  // Euclid's algorithm uses slow 128-bit division only until both numbers fit in 64 bits.
  while (b != 0 && std::max(a, b) > INT64_MAX) a = std::exchange(b, a % b);
  return b == 0 ? a : std::gcd(static_cast<int64_t>(a), static_cast<int64_t>(b));
}

}  // namespace judge::input
