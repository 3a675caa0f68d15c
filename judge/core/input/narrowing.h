#pragma once

// `with:`, which confines some values to a part of their declared bounds.

#include <map>

#include "judge/core/input/description.h"

namespace judge::input {

struct NarrowedRange {
  struct End {
    enum class Kind { min, max, value };
    Kind kind = Kind::min;
    Expression value;
  };

  // The type it bears on: a Number or BigNumber, a Choice (the ends are then positions among its options), or
  // a Sequence (they are then lengths).
  const Type* target = nullptr;
  End low;
  End high;
  std::string source;  // "n: 1..8"
  Location where;
  std::shared_ptr<const NarrowedRange> outer;  // that is applied first; or null

  [[nodiscard]] Bounds apply(Bounds declared, const Environment& environment) const;
};

// By the type narrowed, so it is valid only as long as its description is.
using Narrowing = std::map<const Type*, NarrowedRange>;

// Takes pairs of a name and its range. Throws UserError.
Narrowing narrow(const Description& description, const std::vector<std::pair<Snippet, Snippet>>& ranges);

// Both at once. The `min` and `max` of the inner one are those of the outer. Throws UserError.
Narrowing nested(const Narrowing& outer, const Narrowing& inner);
// Equal only for narrowings that were written alike.
std::string key_of(const Narrowing& narrowing);

// The least and the greatest value of a BigNumber, within its narrowing if that is not null.
std::pair<Value, Value> big_bounds(const Type& type, const NarrowedRange* narrow,
                                   const Environment& environment);

// Null if the type is not narrowed.
const NarrowedRange* narrowed_range_of(const Narrowing& narrowing, const Type& type);

}  // namespace judge::input
