#pragma once

// Attacks a hash table whose keys are computed from a list of the input, such as a[i] - i. The generator's
// shapes make the items themselves collide, which misses such a table. So the search traces one run, finds
// the formula that turns the list into the keys, and inverts that formula on keys that collide.

#include "judge/core/input/description.h"
#include "judge/core/input/random.h"

namespace judge {

// The formula base + slope * i + offset, up to its sign, where i is the position in the list.
struct KeyFormula {
  enum class Base { item, prefix_sum, prefix_xor };

  // The type of the list's items, or of the number on each of many lines.
  const input::Type* items = nullptr;
  Base base = Base::item;
  // The slope is this constant, times the value of the number `factor` if that is not null.
  int64_t slope = 0;
  const input::Type* factor = nullptr;
  int64_t offset = 0;
};

// Returns a formula that gives most of the keys that a table got for this input, if there is one.
std::optional<KeyFormula> learn_key_formula(const input::Description& description, std::string_view text,
                                            std::span<const int64_t> keys);

// The hash tables whose layout is known.
enum class HashTable { libstdcxx, python };

// Returns the input with its list replaced so that the keys collide, or nothing if that is not a valid input.
std::optional<std::string> with_colliding_keys(const input::Description& description, std::string_view text,
                                               const KeyFormula& formula, HashTable table);

}  // namespace judge
