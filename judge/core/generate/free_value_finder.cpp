#include "judge/core/generate/free_value_finder.h"

namespace judge::input {

std::optional<int64_t> FreeValueFinder::find(uint64_t row, Bounds bounds, int64_t preferred) {
  const std::optional<int64_t> found = first_free(row, {preferred, bounds.high});
  return found ? found : first_free(row, bounds);
}

std::optional<int64_t> FreeValueFinder::first_free(uint64_t row, Bounds bounds) {
  path_.clear();
  int64_t candidate = bounds.low;
  bool full = false;
  while (!full) {
    auto taken = run_end_.find({row, candidate});
    if (taken == run_end_.end()) break;
    path_.push_back(&taken.value());
    full = taken->second >= bounds.high;
    if (!full) candidate = taken->second + 1;
  }
  // Path compression lets the next search skip this whole run in one step.
  for (int64_t* end : path_) *end = *path_.back();
  if (full) return std::nullopt;
  return candidate;
}

}  // namespace judge::input
