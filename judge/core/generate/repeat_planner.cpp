#include "judge/core/generate/repeat_planner.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/generate/layouts.h"
#include "judge/core/input/write.h"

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
  for (const SumLimit& budget : repeat.sum_limits) {
    Account& account = accounts_.emplace_back(Account{&budget});
    const Slots used = slots_of({&budget.term});
    for (const Item& item : repeat.body) {
      const auto* field = item.as<Field>();
      if (field == nullptr) continue;
      // The bounds of one may depend on any before it.
      solver_.environment[field->slot] = Value(types_.bounds_of_slot(field->slot).low);
      if (used.contains(field->slot)) account.slots.push_back(field->slot);
    }
    account.left = evaluate_number(budget.limit, solver_.environment);
    try {
      account.min_cost = std::max<Int128>(0, evaluate_int128(budget.term, solver_.environment));
    } catch (const EvaluationError&) {
      account.min_cost = 0;
    }
  }
  if (!accounts_.empty()) sharing_ = distribution.sum_sharing();
}

int64_t RepeatPlanner::max_iterations() const {
  Int128 most = INT64_MAX;
  for (const Account& account : accounts_) {
    if (account.min_cost > 0) most = std::min(most, std::max<Int128>(0, account.left) / account.min_cost);
  }
  return static_cast<int64_t>(most);
}

int64_t RepeatPlanner::plan(int64_t count, bool has_failed) {
  // Wider bounds could overflow, and are refused by the check anyway.
  constexpr Bounds kWidest{-1'000'000'000'000'000'000, 1'000'000'000'000'000'000};
  if (!repeat_.layout) return count;
  const std::vector<Slot>& slots = repeat_.layout->slots;
  LayoutArea canvas{.keeps_order = !repeat_.condition.aliases.empty(), .fills = has_failed};
  for (const bool high : {false, true}) {
    for (const Item& item : repeat_.body) {
      const auto* field = item.as<Field>();
      if (field == nullptr) continue;
      const Bounds own = types_.bounds_of_slot(field->slot);
      solver_.environment[field->slot] = Value(high ? own.high : own.low);
      const auto part = static_cast<size_t>(std::ranges::find(slots, field->slot) - slots.begin());
      if (part == slots.size()) continue;
      // Either end may fall as an earlier number rises, as with int(r, 100 - r).
      Bounds& widest = canvas.bounds.at(part);
      widest = {kWidest.clamp(high ? std::min(widest.low, own.low) : own.low),
                kWidest.clamp(high ? std::max(widest.high, own.high) : own.high)};
      if (!high) canvas.lowest.at(part) = widest.low;
    }
  }
  if (std::ranges::any_of(canvas.bounds, &Bounds::empty)) return 0;
  planned_ = plan_layout(*repeat_.layout, canvas, count, random_);
  return std::ssize(planned_);
}

bool RepeatPlanner::meet_layout() {
  // This check takes quadratic time, and the plan is sure to pass it.
  if (repeat_.layout && repeat_.layout->kind == Layout::Kind::no_three_collinear && figures_ == planned_ &&
      std::ssize(figures_) <= kMaxPairwiseItems)
    return true;
  const std::optional<LayoutViolation> flaw =
      repeat_.layout ? find_violation(*repeat_.layout, figures_) : std::nullopt;
  if (flaw) solver_.fail(where_, fmt::format("'layout: {}' was never met", repeat_.layout->source));
  return !flaw;
}

bool RepeatPlanner::meets_where() {
  const Clause* broken = history_.first_violated();
  types_.work += std::exchange(history_.work, 0) / 8;
  if (broken == nullptr) return true;
  solver_.record_violation(
      [&] { return history_.holds(*broken); }, broken->uses_other ? Slots() : slots_of({&broken->condition}),
      broken->condition.where, fmt::format("'where: {}' was never met", broken->condition.source));
  return false;
}

void RepeatPlanner::begin(int64_t later) {
  for (Account& account : accounts_) {
    account.spendable = account.left - account.min_cost * later;
    const Int128 even = std::max(account.min_cost, account.left / (Int128{later} + 1));
    switch (sharing_) {
      case SumSharing::even: account.share = std::min(account.spendable, even); break;
      case SumSharing::up_to_twice_even: account.share = std::min(account.spendable, 2 * even); break;
      case SumSharing::unlimited: account.share = account.spendable; break;
    }
  }
}

void RepeatPlanner::assume_least(const Account& account, size_t from) {
  for (size_t i = from; i < account.slots.size(); ++i) {
    solver_.environment[account.slots[i]] = Value(types_.bounds_of_slot(account.slots[i]).low);
  }
}

Bounds RepeatPlanner::restrict_bounds(Slot slot, Bounds bounds) {
  for (size_t part = 0; repeat_.layout && part < repeat_.layout->slots.size(); ++part) {
    if (repeat_.layout->slots[part] != slot) continue;
    const int64_t number = bounds.clamp(planned_[figures_.size()].at(part));
    return {number, number};
  }
  for (const Account& account : accounts_) {
    const auto found = std::ranges::find(account.slots, slot);
    if (found == account.slots.end()) continue;
    const auto next = static_cast<size_t>(found - account.slots.begin()) + 1;
    bounds.high = solver_.furthest(slot, bounds.low, bounds.high, [&] {
      assume_least(account, next);
      return evaluate_int128(account.budget->term, solver_.environment) <= account.share;
    });
    // Otherwise the first factor of a product would always take everything.
    if (next < account.slots.size() && random_.one_in(2)) {
      bounds.high = pick_size(bounds, {.reach = static_cast<int>(random_.up_to(kFullReach))}, 0, random_);
    }
  }
  return bounds;
}

std::optional<int64_t> RepeatPlanner::total_allowed(Slot slot) const {
  for (const Account& account : accounts_) {
    const Expression& cost = account.budget->term;
    if (cost.op == Expression::Op::sum && account.slots == std::vector{slot}) {
      return static_cast<int64_t>(std::clamp<Int128>(account.share, 0, INT64_MAX));
    }
  }
  return std::nullopt;
}

// Each combination of the earlier keys has its own row of values for this one.
uint64_t RepeatPlanner::row_of(size_t key) const {
  uint64_t row = key;
  for (size_t i = 0; i < key; ++i) row = combine(row, solver_.environment[repeat_.distinct[i]].hash());
  return row;
}

std::optional<int64_t> RepeatPlanner::available(Slot slot, Bounds bounds, int64_t wish) {
  const auto found = std::ranges::find(repeat_.distinct, slot);
  if (found == repeat_.distinct.end()) return wish;
  const auto key = static_cast<size_t>(found - repeat_.distinct.begin());
  positions_[key] = vacancies_.find(row_of(key), bounds, wish);
  if (positions_[key]) return positions_[key];
  if (key == 0) {
    exhausted_ = true;
  } else if (const std::optional<int64_t> earlier = positions_[key - 1]) {
    vacancies_.take(row_of(key - 1), *earlier);
  }
  return solver_.fail(where_, "there are more rounds than distinct values for them");
}

bool RepeatPlanner::accept(std::span<const Value> round) {
  const Environment& environment = solver_.environment;
  for (const Account& account : accounts_) {
    const SumLimit& budget = *account.budget;
    const auto affordable = [&] { return evaluate_int128(budget.term, environment) <= account.spendable; };
    if (affordable()) continue;
    solver_.record_violation(
        affordable, slots_of({&budget.term}), budget.term.where,
        fmt::format("the sum of {} cannot be kept to {}", budget.term.source, budget.limit.source));
    return false;
  }
  if (!repeat_.condition.empty() && !meets_where()) return false;
  if (repeat_.until && write(repeat_.body, Value(std::vector(round.begin(), round.end())))
                           .starts_with(*repeat_.until + "\n")) {
    solver_.fail(where_, "every round looks like the line that ends them");
    return false;
  }
  if (!repeat_.distinct.empty()) {
    std::vector<Value> key;
    key.reserve(repeat_.distinct.size());
    for (const Slot slot : repeat_.distinct) key.push_back(environment[slot]);
    if (!keys_.emplace(std::move(key)).second) {
      solver_.fail(where_, "there are more rounds than distinct values for them");
      return false;
    }
    if (const std::optional<int64_t> last = positions_.back())
      vacancies_.take(row_of(positions_.size() - 1), *last);
  }
  for (Account& account : accounts_) account.left -= evaluate_number(account.budget->term, environment);
  history_.advance();
  if (repeat_.layout) figures_.push_back(figure_of(*repeat_.layout, environment));
  return true;
}

}  // namespace judge::input
