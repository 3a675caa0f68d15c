#pragma once

#include <utility>

#include "judge/core/input/type.h"

namespace judge::input {

// SplitMix64 with distributions of its own, all in integers, so that a seed gives the same values on every
// machine. For the same reason, never draw twice in one expression: compilers differ in the order.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  uint64_t next() { return mix64(state_ += kGoldenRatio); }

  // From 0 to `most`, both included.
  uint64_t up_to(uint64_t most) { return fraction_of(most, next()); }
  int64_t within(Bounds bounds) { return bounds.at(up_to(bounds.span())); }
  size_t below(size_t count) { return up_to(count - 1); }
  bool one_in(uint64_t count) { return up_to(count - 1) == 0; }

  template <typename Items>
  void shuffle(Items& items) {
    for (size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

  // Maps the range of a word evenly onto 0 to `most`.
  static uint64_t fraction_of(uint64_t most, uint64_t word) {
    __extension__ using Unsigned = unsigned __int128;
    return static_cast<uint64_t>((Unsigned{most} + 1) * word >> 64U);
  }

 private:
  uint64_t state_;
};

}  // namespace judge::input
