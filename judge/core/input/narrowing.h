#pragma once

// A narrowing is the compiled form of `with:`. It confines some values to a part of their declared bounds,
// for example for a subtask or a brute force.

#include <map>

#include "judge/core/input/description.h"

namespace judge::input {

// The range that one entry of `with:`, such as `n: 1..8`, allows.
struct NarrowedRange {
  // One end of the range: the declared minimum, the declared maximum, or the value of an expression.
  struct End {
    enum class Kind { min, max, value };
    Kind kind = Kind::min;
    Expression value;
  };

  // The type that the range applies to. For a Number or BigNumber the ends are values, for a Choice they are
  // positions among its options, and for a Sequence they are lengths.
  const Type* target = nullptr;
  End low;
  End high;
  // The entry as the user wrote it, such as "n: 1..8".
  std::string source;
  Location where;
  // A range on the same type that is applied before this one (see nested()), or null.
  std::shared_ptr<const NarrowedRange> outer;

  // Returns the part of the declared bounds that the range allows, which may be empty.
  [[nodiscard]] Bounds apply(Bounds declared, const Environment& environment) const;
};

// The range of each narrowed type. The keys point into a Description, which must outlive the narrowing.
using Narrowing = std::map<const Type*, NarrowedRange>;

// Compiles the entries of a `with:`, each a name and its range. Throws UserError.
Narrowing narrow(const Description& description, const std::vector<std::pair<Snippet, Snippet>>& ranges);

// Combines two narrowings. In `inner`, `min` and `max` mean the ends of what `outer` leaves. Throws UserError
// if no value is left.
Narrowing nested(const Narrowing& outer, const Narrowing& inner);
// Returns a cache key, which is equal only for narrowings that have the same source text.
std::string key_of(const Narrowing& narrowing);

// Returns the minimum and maximum of a BigNumber type, within `narrowed` unless that is null.
std::pair<Value, Value> big_bounds(const Type& type, const NarrowedRange* narrowed,
                                   const Environment& environment);

// Returns the range that applies to this type, or null if the type is not narrowed.
const NarrowedRange* narrowed_range_of(const Narrowing& narrowing, const Type& type);

}  // namespace judge::input
