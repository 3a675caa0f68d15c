#include "judge/core/generate/repeat_planner.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/generate/computed_intervals.h"

namespace judge::input {

RepeatPlanner::RepeatPlanner(const Repeat& repeat, const Location& where, ConstraintSolver& solver,
                             TypeGenerator& types, Distribution& distribution, Random& random)
    : repeat_(repeat),
      where_(where),
      solver_(solver),
      types_(types),
      random_(random),
      positions_(repeat.distinct.size()),
      history_(repeat.condition, solver.environment) {
  if (repeat.index) solver_.environment[*repeat.index] = Value(1);
  for (const SumLimit& sum_limit : repeat.sum_limits) {
    Account& account = accounts_.emplace_back(Account{&sum_limit});
    const Slots used = slots_of({&sum_limit.term});
    for (const Item& item : repeat.body) {
      const auto* field = item.as<Field>();
      if (field == nullptr) continue;
      // Every field is set to its minimum in order, since its bounds may depend on any earlier field.
      solver_.environment[field->slot] = Value(types_.bounds_of_slot(field->slot).low);
      if (used.contains(field->slot)) account.slots.push_back(field->slot);
    }
    account.remaining = evaluate_number(sum_limit.limit, solver_.environment);
    try {
      account.min_term = std::max<Int128>(0, evaluate_int128(sum_limit.term, solver_.environment));
    } catch (const EvaluationError&) {
      account.min_term = 0;
    }
  }
  if (!accounts_.empty()) sharing_ = distribution.sum_sharing();
}

int64_t RepeatPlanner::max_iterations() const {
  Int128 max_count = INT64_MAX;
  for (const Account& account : accounts_) {
    if (account.min_term > 0)
      max_count = std::min(max_count, std::max<Int128>(0, account.remaining) / account.min_term);
  }
  return static_cast<int64_t>(max_count);
}

void RepeatPlanner::measure(LayoutArea& area) {
  const std::vector<Slot>& slots = repeat_.layout.value().slots;
  // Find the widest range of each number in two passes: with every field at its minimum, and then at its
  // maximum.
  for (const bool at_maximum : {false, true}) {
    for (const Item& item : repeat_.body) {
      const auto* field = item.as<Field>();
      if (field == nullptr) continue;
      const Bounds range = types_.bounds_of_slot(field->slot);
      solver_.environment[field->slot] = Value(at_maximum ? range.high : range.low);
      const auto part = static_cast<size_t>(std::ranges::find(slots, field->slot) - slots.begin());
      if (part == slots.size()) continue;
      Bounds& widest = area.bounds.at(part);
      if (at_maximum) {
        // Either end may fall as an earlier number rises, as with int(r, 100 - r).
        widest = {kWidestLayout.clamp(std::min(widest.low, range.low)),
                  kWidestLayout.clamp(std::max(widest.high, range.high))};
      } else {
        widest = {kWidestLayout.clamp(range.low), kWidestLayout.clamp(range.high)};
        area.lowest.at(part) = widest.low;
      }
    }
  }
}

int64_t RepeatPlanner::plan(int64_t count, bool has_failed) {
  if (!repeat_.layout) return count;
  LayoutArea area{.keeps_order = !repeat_.condition.aliases.empty(), .fills = has_failed};
  if (repeat_.layout->has_computed_ends) {
    ComputedIntervals(repeat_, solver_, types_).measure(area);
  } else {
    measure(area);
  }
  if (std::ranges::any_of(area.bounds, &Bounds::empty)) return 0;
  planned_ = plan_layout(*repeat_.layout, area, count, random_);
  return std::ssize(planned_);
}

bool RepeatPlanner::meet_layout() {
  if (!repeat_.layout) return true;
  // Checking for collinear points takes quadratic time, and the planned points are certain to pass.
  if (repeat_.layout->kind == Layout::Kind::no_three_collinear && figures_ == planned_ &&
      std::ssize(figures_) <= kMaxPairwiseItems)
    return true;
  if (!find_violation(*repeat_.layout, figures_)) return true;
  solver_.fail(where_, fmt::format("'layout: {}' was never met", repeat_.layout->source));
  return false;
}

bool RepeatPlanner::meets_where() {
  const Clause* violated = history_.first_violated();
  // Evaluating a condition counts as an eighth of the work of drawing a value.
  types_.work += std::exchange(history_.work, 0) / 8;
  if (violated == nullptr) return true;
  solver_.record_violation([&] { return history_.holds(*violated); },
                           violated->uses_other ? Slots() : slots_of({&violated->condition}),
                           violated->condition.where,
                           fmt::format("'where: {}' was never met", violated->condition.source));
  return false;
}

void RepeatPlanner::begin(int64_t later_iterations) {
  for (Account& account : accounts_) {
    account.spendable = account.remaining - account.min_term * later_iterations;
    const Int128 even = std::max(account.min_term, account.remaining / (Int128{later_iterations} + 1));
    switch (sharing_) {
      case SumSharing::even: account.share = std::min(account.spendable, even); break;
      case SumSharing::up_to_twice_even: account.share = std::min(account.spendable, 2 * even); break;
      case SumSharing::unlimited: account.share = account.spendable; break;
    }
  }
}

void RepeatPlanner::assume_minimums(const Account& account, size_t from) {
  for (size_t i = from; i < account.slots.size(); ++i) {
    solver_.environment[account.slots[i]] = Value(types_.bounds_of_slot(account.slots[i]).low);
  }
}

Bounds RepeatPlanner::restrict_bounds(Slot slot, Bounds bounds) {
  for (size_t part = 0; repeat_.layout && part < repeat_.layout->slots.size(); ++part) {
    if (repeat_.layout->slots[part] != slot) continue;
    const Figure& planned = planned_[figures_.size()];
    if (repeat_.layout->has_computed_ends)
      return ComputedIntervals(repeat_, solver_, types_)
          .restrict_bounds(slot, bounds, {planned[0], planned[1]});
    const int64_t number = bounds.clamp(planned.at(part));
    return {number, number};
  }
  for (const Account& account : accounts_) {
    const auto found = std::ranges::find(account.slots, slot);
    if (found == account.slots.end()) continue;
    const auto next = static_cast<size_t>(found - account.slots.begin()) + 1;
    // Find the largest value that keeps the term within its share, if the term's later fields are at their
    // minimums.
    bounds.high = solver_.furthest(slot, bounds.low, bounds.high, [&] {
      assume_minimums(account, next);
      return evaluate_int128(account.sum_limit->term, solver_.environment) <= account.share;
    });
    // Half of the time, lower the maximum further. Otherwise, in a term such as n * m, the first factor would
    // always take the whole share.
    if (next < account.slots.size() && random_.one_in(2)) {
      bounds.high = pick_size(bounds, {.reach = static_cast<int>(random_.up_to(kFullReach))}, 0, random_);
    }
  }
  return bounds;
}

std::optional<int64_t> RepeatPlanner::max_list_sum(Slot slot) const {
  for (const Account& account : accounts_) {
    const Expression& term = account.sum_limit->term;
    if (term.op == Expression::Op::sum && account.slots == std::vector{slot}) {
      return static_cast<int64_t>(std::clamp<Int128>(account.share, 0, INT64_MAX));
    }
  }
  return std::nullopt;
}

uint64_t RepeatPlanner::row_of(size_t key) const {
  uint64_t row = key;
  for (size_t i = 0; i < key; ++i) row = combine(row, solver_.environment[repeat_.distinct[i]].hash());
  return row;
}

std::optional<int64_t> RepeatPlanner::nearest_unused(Slot slot, Bounds bounds, int64_t preferred) {
  const auto found = std::ranges::find(repeat_.distinct, slot);
  if (found == repeat_.distinct.end()) return preferred;
  const auto key = static_cast<size_t>(found - repeat_.distinct.begin());
  positions_[key] = free_values_.find(row_of(key), bounds, preferred);
  if (positions_[key]) return positions_[key];
  // No value is left for this name with the current values of the earlier names. Mark the previous name's
  // value as taken, so that the retry avoids it.
  if (key == 0) {
    exhausted_ = true;
  } else if (const std::optional<int64_t> earlier = positions_[key - 1]) {
    free_values_.take(row_of(key - 1), *earlier);
  }
  return solver_.fail(where_, "this repeat has more iterations than there are distinct values");
}

bool RepeatPlanner::accept(std::string_view iteration) {
  const Environment& environment = solver_.environment;
  for (const Account& account : accounts_) {
    const SumLimit& sum_limit = *account.sum_limit;
    const auto is_within_limit = [&] {
      return evaluate_int128(sum_limit.term, environment) <= account.spendable;
    };
    if (is_within_limit()) continue;
    solver_.record_violation(
        is_within_limit, slots_of({&sum_limit.term}), sum_limit.term.where,
        fmt::format("the sum of {} cannot be kept within {}", sum_limit.term.source, sum_limit.limit.source));
    return false;
  }
  if (!repeat_.condition.empty() && !meets_where()) return false;
  if (repeat_.until && iteration.starts_with(*repeat_.until + "\n")) {
    solver_.fail(where_, "every iteration starts with the 'until' line, which would end the repeat");
    return false;
  }
  if (!repeat_.distinct.empty()) {
    std::vector<Value> key;
    key.reserve(repeat_.distinct.size());
    for (const Slot slot : repeat_.distinct) key.push_back(environment[slot]);
    if (!keys_.emplace(std::move(key)).second) {
      solver_.fail(where_, "this repeat has more iterations than there are distinct values");
      return false;
    }
    if (const std::optional<int64_t> last = positions_.back())
      free_values_.take(row_of(positions_.size() - 1), *last);
  }
  for (Account& account : accounts_)
    account.remaining -= evaluate_number(account.sum_limit->term, environment);
  history_.advance();
  if (repeat_.layout) figures_.push_back(figure_of(*repeat_.layout, environment));
  return true;
}

int64_t count_full_iterations(const Repeat& repeat, TypeGenerator& types, Environment& environment) try {
  for (const Item& item : repeat.body) {
    if (const auto* field = item.as<Field>())
      environment[field->slot] = Value(types.bounds_of_slot(field->slot).high);
  }
  Int128 count = INT64_MAX;
  for (const auto& [term, limit] : repeat.sum_limits) {
    // These functions need a list's items, and the list's slot holds only its length.
    if (term.uses({Expression::Op::sum, Expression::Op::count})) return 1;
    const Int128 max_term = evaluate_int128(term, environment);
    count = std::min(count, max_term > 0 ? evaluate_int128(limit, environment) / max_term : 1);
  }
  return static_cast<int64_t>(std::max<Int128>(count, 1));
} catch (const EvaluationError&) {
  return 1;
}

}  // namespace judge::input
