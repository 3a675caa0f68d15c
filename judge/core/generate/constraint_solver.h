#pragma once

#include <functional>
#include <optional>

#include "judge/core/generate/list_totals.h"

namespace judge::input {

// Holds the values drawn so far. When a constraint fails, it works out by bisection which earlier number
// would have to lie where for it to hold, so that the next attempt is not left to luck.
//
// A list or string of chosen length takes part through that length.
class ConstraintSolver {
 public:
  using Condition = std::function<bool()>;
  struct Hint {
    Slot slot;
    Bounds bounds;
    std::optional<ListTotal> total;  // in place of bounds, for a list
  };
  struct Failure {
    Location where;
    std::string cause;
    std::optional<Hint> hint;
  };

  explicit ConstraintSolver(size_t slots)
      : environment(slots), drawn_from_(slots), hints_(slots, kAnyNumber), totals_(slots) {}

  // Notes the range that a slot's number or length was drawn from.
  void record_range(Slot slot, Bounds bounds) { drawn_from_[slot] = bounds; }

  // Records that `holds`, which depends on `involved`, is false. Returns an empty value to pass on.
  std::nullopt_t record_violation(const Condition& holds, const Slots& involved, const Location& where,
                                  std::string cause);
  std::nullopt_t fail(const Location& where, std::string cause);

  // The last value from `good` toward `goal` with which the condition holds, if it only changes once.
  int64_t furthest(Slot slot, int64_t good, int64_t goal, const Condition& holds);
  bool holds_with(Slot slot, int64_t value, const Condition& holds);

  [[nodiscard]] Bounds hinted(Slot slot) const { return hints_[slot]; }
  [[nodiscard]] bool is_hinted(Slot slot) const { return hints_[slot].span() != UINT64_MAX; }
  [[nodiscard]] const std::vector<ListTotal>& totals(Slot slot) const { return totals_[slot]; }
  void follow(const Hint& hint);
  void forget_hint(Slot slot) {
    hints_[slot] = kAnyNumber;
    totals_[slot].clear();
  }

  Environment environment;
  Failure failure;

 private:
  std::optional<Bounds> find_satisfying_range(Slot slot, const Condition& holds);

  std::vector<std::optional<Bounds>> drawn_from_;
  std::vector<Bounds> hints_;
  std::vector<std::vector<ListTotal>> totals_;
};

Slots slots_of(std::initializer_list<const Expression*> expressions);

}  // namespace judge::input
