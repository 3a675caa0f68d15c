#pragma once

#include <tsl/robin_map.h>
#include <optional>

#include "judge/core/input/type.h"

namespace judge::input {

// Tracks which numbers are taken, in any number of independent rows, and finds a free one in amortised
// logarithmic time however full the row is. This is how distinct values are made without rejection.
class FreeValueFinder {
 public:
  // The first free number from `wish` on, going round the bounds. Empty if all are taken.
  std::optional<int64_t> find(uint64_t row, Bounds bounds, int64_t wish);
  void take(uint64_t row, int64_t number) { run_end_.emplace(Key{row, number}, number); }
  // Only for numbers that are never wished for themselves.
  void take_run(uint64_t row, Bounds run) { run_end_.emplace(Key{row, run.low}, run.high); }

 private:
  using Key = std::pair<uint64_t, int64_t>;
  struct KeyHash {
    size_t operator()(const Key& key) const { return combine(key.first, static_cast<uint64_t>(key.second)); }
  };

  std::optional<int64_t> first_free(uint64_t row, Bounds bounds);

  // For a taken number, a number up to which all are taken.
  tsl::robin_map<Key, int64_t, KeyHash> run_end_;
  std::vector<int64_t*> path_;
};

}  // namespace judge::input
