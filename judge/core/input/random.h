#pragma once

#include <utility>

#include "judge/core/input/type.h"

namespace judge::input {

// A SplitMix64 random number generator with its own distributions, all in integer arithmetic, so that a seed
// gives the same values on every machine. For the same reason, never draw twice in one expression: compilers
// differ in the order in which they evaluate operands and arguments.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t next() { return mix64(state_ += kGoldenRatio); }

  // Returns a number from 0 to `max`, both included.
  uint64_t up_to(uint64_t max) { return fraction_of(max, next()); }
  int64_t within(Bounds bounds) { return bounds.at(up_to(bounds.span())); }
  // Returns a number from 0 to `count` - 1.
  size_t below(size_t count) { return up_to(count - 1); }
  // Returns true with a probability of 1 / `count`.
  bool one_in(uint64_t count) { return up_to(count - 1) == 0; }

  template <typename Items>
  void shuffle(Items& items) {
    for (size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

  // Scales a 64-bit word down to the range from 0 to `max`, so that uniform words give uniform results.
  static uint64_t fraction_of(uint64_t max, uint64_t word) {
    __extension__ using Unsigned = unsigned __int128;
    return static_cast<uint64_t>((Unsigned{max} + 1) * word >> 64U);
  }

 private:
  uint64_t state_;
};

}  // namespace judge::input
