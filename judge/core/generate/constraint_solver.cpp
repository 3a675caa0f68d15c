#include "judge/core/generate/constraint_solver.h"

#include <numeric>
#include <utility>

namespace judge::input {

std::nullopt_t ConstraintSolver::fail(const Location& where, std::string cause) {
  failure = {where, std::move(cause)};
  return std::nullopt;
}

std::nullopt_t ConstraintSolver::record_violation(const Condition& holds, const Slots& involved,
                                                  const Location& where, std::string cause) {
  fail(where, std::move(cause));
  for (auto slot = involved.rbegin(); slot != involved.rend() && !failure.hint; ++slot) {
    if (const std::optional<Bounds> bounds = find_satisfying_range(*slot, holds))
      failure.hint = Hint{*slot, *bounds};
  }
  return std::nullopt;
}

std::optional<Bounds> ConstraintSolver::find_satisfying_range(Slot slot, const Condition& holds) {
  const std::optional<Bounds> range = drawn_from_[slot];
  const int64_t current =
      environment[slot].is_number() ? environment[slot].number() : environment[slot].size();
  if (!range || holds_with(slot, current, holds)) return std::nullopt;
  // Probe both sides in doubling steps. Finding the nearest value that works keeps a small input small.
  for (Int128 step = 1; step / 2 <= range->span(); step *= 2) {
    const auto below = static_cast<int64_t>(std::max<Int128>(range->low, current - step));
    const auto above = static_cast<int64_t>(std::min<Int128>(range->high, current + step));
    if (below < current && holds_with(slot, below, holds))
      return Bounds{range->low, furthest(slot, below, current, holds)};
    if (above > current && holds_with(slot, above, holds))
      return Bounds{furthest(slot, above, current, holds), range->high};
  }
  return std::nullopt;
}

void ConstraintSolver::follow(const Hint& hint) {
  has_followed_hints_ = true;
  if (hint.total) {
    totals_[hint.slot].push_back(*hint.total);
  } else {
    hints_[hint.slot] = hints_[hint.slot].intersect(hint.bounds);
  }
}

int64_t ConstraintSolver::furthest(Slot slot, int64_t good, int64_t goal, const Condition& holds) {
  if (holds_with(slot, goal, holds)) return goal;
  for (int64_t middle = std::midpoint(good, goal); middle != good; middle = std::midpoint(good, goal)) {
    if (holds_with(slot, middle, holds)) {
      good = middle;
    } else {
      goal = middle;
    }
  }
  return good;
}

bool ConstraintSolver::holds_with(Slot slot, int64_t value, const Condition& holds) {
  Value actual = std::exchange(environment[slot], Value(value));
  bool result = false;
  try {
    result = holds();
  } catch (const EvaluationError&) {
    result = false;
  }
  environment[slot] = std::move(actual);
  return result;
}

Slots slots_of(std::initializer_list<const Expression*> expressions) {
  Slots slots;
  for (const Expression* expression : expressions) {
    if (expression != nullptr) expression->add_slots_to(slots);
  }
  return slots;
}

}  // namespace judge::input
