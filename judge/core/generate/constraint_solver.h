#pragma once

// The constraint solver tells the generator how to recover from a failed constraint, so that the next attempt
// is not left to luck.
//
// Take `n: int(1, 10^6), m: int(1, 10^6); require n * m <= 10^6`. Random retries would almost never pass, and
// would never hit the boundary, where the interesting tests are. Instead, the code that notices the failure
// passes the condition, as a function, to record_violation(). The solver tries the numbers that the condition
// depends on, the most recently drawn first. For each, it holds the other values fixed, probes outward in
// doubling steps until the condition holds, and then bisects to find the exact boundary. The result is a
// Hint, such as "m must be at most 37". The generator backtracks to that number and draws it again within the
// hint.
//
// This works because nearly all constraints in contest problems are monotonic in each number: sizes,
// products, sums and comparisons. For other conditions a hint may be wrong or missing. That only costs time,
// because every constraint is checked again after the redraw. Conditions such as prime(p) are met earlier, by
// ValueConstraints.
//
// A list or string of chosen length takes part through its length: the solver temporarily puts a number in
// the list's slot, and len() returns that number. A condition on the sum or a count of a list's items gets a
// hint of its own kind (see list_totals.h).
//
// To make a new kind of constraint solvable, call record_violation() with a function that evaluates the
// constraint afresh from `environment`, and with the slots that it reads. Phrase the function as an
// inequality if possible.

#include <functional>
#include <optional>

#include "judge/core/generate/list_totals.h"

namespace judge::input {

// Holds the values drawn so far, the latest failure, and the hints that the generator is following.
class ConstraintSolver {
 public:
  using Condition = std::function<bool()>;
  // Advice to redraw the value in `slot` within `bounds`. For a list, `total` may be set instead: the list
  // must then be adjusted to that sum or count.
  struct Hint {
    Slot slot;
    Bounds bounds;
    std::optional<ListTotal> total;
  };
  // A failed constraint: its place and message, which the user sees if the generator gives up, and a way to
  // fix it if the solver found one.
  struct Failure {
    Location where;
    std::string cause;
    std::optional<Hint> hint;
  };

  explicit ConstraintSolver(size_t slots)
      : environment(slots), drawn_from_(slots), hints_(slots, kAnyNumber), totals_(slots) {}

  // Records the range that a slot's number or length was drawn from. The solver searches only within that
  // range, and never changes a slot that has no range.
  void record_range(Slot slot, Bounds bounds) { drawn_from_[slot] = bounds; }

  // Records that the condition `holds` is false, and looks for a hint among the `involved` slots. Returns
  // nullopt, so that a caller can record the failure and return it in one statement.
  std::nullopt_t record_violation(const Condition& holds, const Slots& involved, const Location& where,
                                  std::string cause);
  // Records a failure that has no hint, and returns nullopt.
  std::nullopt_t fail(const Location& where, std::string cause);

  // Returns the value for the slot that is closest to `goal` and satisfies the condition. It bisects between
  // `good`, which is assumed to satisfy it, and `goal`, so the condition should change only once between
  // them.
  int64_t furthest(Slot slot, int64_t good, int64_t goal, const Condition& holds);
  // Evaluates the condition with `value` temporarily in the slot. An EvaluationError counts as false.
  bool holds_with(Slot slot, int64_t value, const Condition& holds);

  // Returns the range that the hints followed so far allow for the slot. Without hints, that is kAnyNumber.
  [[nodiscard]] Bounds hinted(Slot slot) const { return hints_[slot]; }
  [[nodiscard]] bool is_hinted(Slot slot) const { return hints_[slot].span() != UINT64_MAX; }
  // Returns the sums and counts that the hints followed so far require of the list in this slot.
  [[nodiscard]] const std::vector<ListTotal>& totals(Slot slot) const { return totals_[slot]; }
  // Adds the hint to those that apply whenever its slot is drawn, until forget_hint() is called.
  void follow(const Hint& hint);
  // Returns whether any hint has been followed so far.
  [[nodiscard]] bool has_followed_hints() const { return has_followed_hints_; }
  void forget_hint(Slot slot) {
    hints_[slot] = kAnyNumber;
    totals_[slot].clear();
  }

  Environment environment;
  Failure failure;

 private:
  // Returns the part of the slot's range in which the condition holds, assuming that it is monotonic, or
  // nothing if no probe satisfies the condition.
  std::optional<Bounds> find_satisfying_range(Slot slot, const Condition& holds);

  std::vector<std::optional<Bounds>> drawn_from_;
  std::vector<Bounds> hints_;
  std::vector<std::vector<ListTotal>> totals_;
  bool has_followed_hints_ = false;
};

// Returns the slots that these expressions use. Null pointers are skipped.
Slots slots_of(std::initializer_list<const Expression*> expressions);

}  // namespace judge::input
