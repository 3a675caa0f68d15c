#pragma once

#include <atomic>

#include "judge/search/hack/string_hashes.h"
#include "judge/search/hack/tracer.h"
#include "judge/search/stress/case_source.h"

namespace judge {

// The attacks that depend on the solution's source or on its trace, and so cannot be shapes of the generator.
// Each function returns its next attack, or nothing once all have been tried. It is thread-safe.
class Attacks {
 public:
  explicit Attacks(const SearchTarget& target);

  // Returns strings that are made of two different blocks, which have the same polynomial hash if the guessed
  // base and modulus are right.
  std::optional<input::Recipe> against_string_hashes(int min_reach, input::Random& random);
  // Returns a large input whose keys collide in the solution's hash table. See table_keys.h.
  std::optional<Case> against_hash_tables(const Tracer& tracer, input::Random& random);

 private:
  const SearchTarget& target_;
  std::vector<std::vector<StringHash>> hashes_;
  std::atomic<size_t> string_attacks_ = 0;
  std::atomic<size_t> table_attacks_ = 0;
};

}  // namespace judge
