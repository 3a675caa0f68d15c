#pragma once

#include <tsl/robin_map.h>
#include <optional>

#include "judge/core/input/type.h"

namespace judge::input {

// Tracks which numbers are taken, in any number of independent rows, and finds a free number in amortised
// logarithmic time however full its row is. This is how distinct values are drawn without retrying. It works
// like union-find: each taken number points to the end of its run, and searches compress those paths.
class FreeValueFinder {
 public:
  // Returns the first free number from `preferred` upward, wrapping around to the low end of the bounds.
  // Returns nothing if all numbers within the bounds are taken.
  std::optional<int64_t> find(uint64_t row, Bounds bounds, int64_t preferred);
  void take(uint64_t row, int64_t number) { run_end_.emplace(Key{row, number}, number); }
  // Marks a whole range as taken. Only its first number is recorded, so a search must never start inside the
  // range.
  void take_run(uint64_t row, Bounds run) { run_end_.emplace(Key{row, run.low}, run.high); }

 private:
  using Key = std::pair<uint64_t, int64_t>;
  struct KeyHash {
    size_t operator()(const Key& key) const { return combine(key.first, static_cast<uint64_t>(key.second)); }
  };

  std::optional<int64_t> first_free(uint64_t row, Bounds bounds);

  // For each taken number, a number up to which all the following numbers are taken too.
  tsl::robin_map<Key, int64_t, KeyHash> run_end_;
  // The entries that the current search has visited. It is a member only to avoid allocating for each search.
  std::vector<int64_t*> path_;
};

}  // namespace judge::input
