#pragma once

#include <atomic>

#include "judge/search/hack/tracer.h"

namespace judge {

// The traced builds that guide a hack: the solution's, and the reference's. A branch that only the reference
// has is a case that the solution has forgotten. It is thread-safe.
class Guides {
 public:
  explicit Guides(const SearchTarget& target) : target_(target) {}

  // These take up to a few seconds, so the search calls each once and goes on meanwhile on its other cores.
  void build_for_solution();
  void build_for_reference();

  // Returns null if the solution has no traced build, or none yet.
  [[nodiscard]] const Tracer* solution() const { return solution_.get(); }
  // Returns whether the solution's language can be traced, but its traced build failed.
  [[nodiscard]] bool has_failed() const { return has_failed_; }

  // Returns what the traced programs do on a small input. The kind of its answer counts as one more edge.
  Trace trace(const Blob& input, const Observation& observation);

 private:
  // A traced build that one thread makes while others look for it.
  class Slot {
   public:
    void set(std::optional<Tracer> tracer) {
      tracer_ = std::move(tracer);
      is_ready_ = tracer_.has_value();
    }
    [[nodiscard]] const Tracer* get() const { return is_ready_ ? &tracer_.value() : nullptr; }

   private:
    std::optional<Tracer> tracer_;
    std::atomic<bool> is_ready_ = false;
  };

  const SearchTarget& target_;
  Slot solution_;
  Slot reference_;
  std::atomic<bool> has_failed_ = false;
};

}  // namespace judge
