#include "judge/core/generate/value_constraints.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "judge/core/generate/constraint_solver.h"
#include "judge/core/input/bag.h"
#include "judge/core/input/number_theory.h"

namespace judge::input {
namespace {

using Op = Expression::Op;

bool is_name(const Expression& expression, Slot slot) {
  return expression.op == Op::name && expression.slot == slot;
}

bool is_linear(const Expression& expression, Slot slot) {
  if (!expression.static_type.is_number() || expression.static_type.big) return false;
  if (is_name(expression, slot) || !expression.uses(slot)) return true;
  const std::vector<Expression>& operands = expression.operands;
  const bool adds = expression.op == Op::add || expression.op == Op::subtract || expression.op == Op::negate;
  const bool scales = expression.op == Op::multiply && operands[0].uses(slot) != operands[1].uses(slot);
  return (adds || scales) &&
         std::ranges::all_of(operands, [&](const Expression& each) { return is_linear(each, slot); });
}

int64_t clamped(Int128 number) {
  return static_cast<int64_t>(std::clamp<Int128>(number, INT64_MIN, INT64_MAX));
}

Int128 floor_of(Int128 a, Int128 b) { return a / b - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0); }

// Where start + slope * x <= 0.
Bounds at_most_zero(Int128 start, Int128 slope) {
  if (slope == 0) return kAnyNumber;
  return slope > 0 ? Bounds{INT64_MIN, clamped(floor_of(-start, slope))}
                   : Bounds{clamped(-floor_of(-start, -slope)), INT64_MAX};
}

class Collector {
 public:
  Collector(const Description& description, int generation) : generation_(generation) {
    block(description.items, nullptr);
  }

  std::map<Slot, ValueConstraints> demands;

 private:
  ValueConstraints& on(Slot slot) { return demands.try_emplace(slot, slot).first->second; }

  void block(const Block& items, const WhereCondition* where) {
    Slots own;
    for (const Item& item : items) {
      if (const auto* field = item.as<Field>()) {
        if (field->type->is_word()) own.insert(field->slot);
        inside(*field->type);
      } else if (const auto* repeat = item.as<Repeat>()) {
        block(repeat->body, &repeat->condition);
      } else if (const auto* one_of = item.as<OneOf>()) {
        for (const Block& branch : one_of->branches) block(branch, nullptr);
      } else if (const auto* require = item.as<Require>()) {
        for (const Expression* part : require->condition.conjuncts()) {
          if (generation_ > 1 || part->uses({Op::prime, Op::gcd, Op::root, Op::has}))
            attach(*part, nullptr, {}, own);
        }
      }
    }
    if (where != nullptr) clauses(*where, own);
  }

  void inside(const Type& type) {
    if (const auto* sequence = type.as<Sequence>()) {
      if (sequence->condition.item) clauses(sequence->condition, {*sequence->condition.item});
      inside(*sequence->element);
    }
    if (const auto* grid = type.as<Grid>()) inside(*grid->element);
  }

  void clauses(const WhereCondition& where, const Slots& own) {
    for (const Clause& clause : where.clauses) attach(clause.condition, &clause, where.aliases, own);
  }

  void attach(const Expression& condition, const Clause* clause, std::span<const Alias> aliases,
              const Slots& own) {
    for (const Expression& part : condition.operands) {
      if (condition.op == Op::has && part.op == Op::name && own.contains(part.slot))
        on(part.slot).add_membership(condition);
    }
    Slots used = slots_of({&condition});
    for (const Alias& alias : aliases) used.erase(alias.slot);
    if (used.empty() || !own.contains(*used.rbegin())) return;
    ValueConstraints& last = on(*used.rbegin());
    last.add(condition, clause);
    const bool rises = condition.op == Op::greater || condition.op == Op::greater_equal;
    const bool is_order = rises || condition.op == Op::less || condition.op == Op::less_equal;
    for (const Alias& alias : aliases) {
      if (alias.is_other || !condition.uses(alias.slot) || !own.contains(alias.name)) continue;
      if (is_order && condition.is_on_names(alias.name, alias.slot)) {
        last.order = rises == is_name(condition.operands[0], alias.name) ? 1 : -1;
        last.is_strict = condition.op == Op::greater || condition.op == Op::less;
      }
      if (alias.name > *used.rbegin()) {
        on(alias.name).chain = last.chain;
        last.chain->fields = 2;
      } else if (alias.name < *used.rbegin() && condition.op == Op::logical_or &&
                 condition.operands[0].uses({Op::less, Op::greater}) &&
                 condition.operands[0].is_on_names(alias.name, alias.slot)) {
        // The first key of a sorting.
        on(alias.name).add(condition.operands[0], clause, true);
      } else if (alias.name < *used.rbegin() && condition.uses(alias.name)) {
        on(alias.name).misses = last.misses;
        on(alias.name).add_previous(alias.slot);
      }
    }
  }

  int generation_;
};

}  // namespace

Bounds ValueConstraints::solve(const Constraint& demand, const DrawContext& moment) const {
  const Expression& condition = *demand.condition;
  const bool less = condition.op == Op::less || condition.op == Op::less_equal || condition.op == Op::equal;
  if (!less && condition.op != Op::greater && condition.op != Op::greater_equal) return kAnyNumber;
  const Expression& whole = condition.operands[less ? 0 : 1];
  const Expression& upper = condition.operands[less ? 1 : 0];
  const bool is_distance = whole.op == Op::abs && condition.op != Op::equal;
  const Expression& lower = is_distance ? whole.operands[0] : whole;
  if (!is_linear(lower, slot_) || !is_linear(upper, slot_)) return kAnyNumber;
  const auto line = [&](const Expression& side) {
    moment.environment[slot_] = Value(0);
    const Int128 start = evaluate_int128(side, moment.environment);
    moment.environment[slot_] = Value(1);
    return std::pair(start, evaluate_int128(side, moment.environment) - start);
  };
  const auto [a, da] = line(lower);
  const auto [b, db] = line(upper);
  const int strictness = !demand.may_tie && (condition.op == Op::less || condition.op == Op::greater) ? 1 : 0;
  const Bounds bounds = at_most_zero(a - b + strictness, da - db);
  if (is_distance) return bounds.intersect(at_most_zero(-a - b + strictness, -da - db));
  return condition.op == Op::equal ? bounds.intersect(at_most_zero(b - a, db - da)) : bounds;
}

Bounds ValueConstraints::tighten(Bounds bounds, const DrawContext& moment) const {
  for (const Constraint& demand : conditions_) {
    if (demand.clause != nullptr && demand.clause->uses_other) continue;
    Bounds allowed = kAnyNumber;
    try {
      allowed = solve(demand, moment);
    } catch (const EvaluationError&) {
      continue;
    }
    const bool uses_prev = demand.clause != nullptr && demand.clause->uses_prev;
    if (!uses_prev || moment.history->count() > 0) bounds = bounds.intersect(allowed);
    const int direction = (allowed.low > INT64_MIN ? 1 : 0) - (allowed.high < INT64_MAX ? 1 : 0);
    if (!uses_prev || direction == 0) continue;
    const Value& before = moment.environment[*slots_of({demand.condition}).rbegin()];
    const Int128 gap =
        before.is_number()
            ? direction * (Int128{direction > 0 ? allowed.low : allowed.high} - before.number())
            : -1;
    if (gap >= 0) *chain = {direction, chain->fields, gap};
  }
  // Where the later name finds no number, this one may have gone too far from its last.
  if (previous_ && *misses > 0 && moment.history->count() > 0 && moment.environment[*previous_].is_number()) {
    const Int128 before = moment.environment[*previous_].number();
    const Int128 reach = std::max<uint64_t>(*misses % 2 == 0 ? 2 : 1, bounds.span() >> std::min(*misses, 63));
    bounds = bounds.intersect({clamped(before - reach), clamped(before + reach)});
  }
  if (chain->direction == 0 || bounds.empty()) return bounds;
  const Int128 slack =
      std::max<Int128>(0, bounds.span() - (chain->gap + chain->fields - 1) * moment.left + chain->gap);
  const Int128 step =
      std::min(slack, (slack * 2 / chain->fields + moment.random.within({0, moment.left - 1})) / moment.left);
  return chain->direction > 0 ? Bounds{bounds.low, clamped(bounds.low + step)}
                              : Bounds{clamped(bounds.high - step), bounds.high};
}

// Among the members that start with the earlier parts.
std::optional<Value> ValueConstraints::member_at(uint64_t offset, uint64_t span,
                                                 const Environment& environment) const {
  if (membership_ == nullptr) return std::nullopt;
  const Value bag = evaluate(membership_->operands[0], environment);
  std::vector<Value> start;
  while (!is_name(membership_->operands[start.size() + 1], slot_))
    start.push_back(evaluate(membership_->operands[start.size() + 1], environment));
  const size_t part = start.size();
  const int64_t first = part == 0 ? 0 : bag_rank(bag, Value(start));
  start.push_back(Value::character('~'));
  const int64_t end = part == 0 ? bag_size(bag) : bag_rank(bag, Value(start));
  if (first >= end) return std::nullopt;
  const Value& member =
      bag_member(bag, first + static_cast<int64_t>(Int128{offset} * (end - first) / (Int128{span} + 1)));
  return membership_->operands.size() > 2 && std::cmp_less(part, member.size()) ? member[part] : member;
}

// Numbers that a condition of a known form points to. The first is on the progression of `step`.
std::vector<Int128> ValueConstraints::aimed(int64_t wish, const DrawContext& moment, Int128& step) const {
  const auto size = static_cast<uint64_t>(magnitude(wish));
  std::vector<Int128> candidates{wish};
  for (const Constraint& demand : conditions_) {
    const Expression& condition = *demand.condition;
    if (condition.uses({Op::root})) candidates.push_back(square_root(size) * square_root(size));
    if (condition.op != Op::equal || condition.operands[1].uses(slot_) ||
        !condition.operands[1].static_type.is_number())
      continue;
    const Expression& call = condition.operands[0];
    if ((call.op != Op::remainder && call.op != Op::gcd) || call.operands.size() != 2) continue;
    const Int128 result = evaluate_int128(condition.operands[1], moment.environment);
    if (call.op == Op::remainder && is_name(call.operands[1], slot_)) {
      const Int128 whole = magnitude(evaluate_int128(call.operands[0], moment.environment) - result);
      const Int128 factor = gcd128(whole, Int128{moment.random.within({1, 1000})} * 720'720);
      candidates.insert(candidates.end(), {gcd128(whole, wish), whole / factor, factor, whole});
      if (candidates.end()[-4] == 1 || moment.random.one_in(2))
        std::swap(candidates.end()[-4], candidates.end()[moment.random.one_in(2) ? -3 : -2]);
    } else if (call.op == Op::gcd || is_name(call.operands[0], slot_)) {
      const Int128 modulus =
          magnitude(call.op == Op::gcd ? result : evaluate_int128(call.operands[1], moment.environment));
      if (modulus <= step || modulus > INT64_MAX) continue;
      step = modulus;
      candidates[0] = floor_of(wish, step) * step + result % step;
    }
  }
  return candidates;
}

std::optional<int64_t> ValueConstraints::nearest_satisfying(
    int64_t wish, Bounds bounds, const std::function<std::optional<Value>(int64_t)>& value_at,
    const DrawContext& moment) const {
  constexpr int kMaxGapLength = 1600;  // between primes of 64 bits
  const auto will_do = [&](Int128 position) {
    const std::optional<Value> value =
        position == bounds.clamp(clamped(position)) ? value_at(clamped(position)) : std::nullopt;
    if (!value) return false;
    moment.environment[slot_] = *value;
    ++moment.work;
    try {
      return std::ranges::all_of(conditions_, [&](const Constraint& demand) {
        if (demand.may_tie) return true;
        return demand.clause != nullptr ? moment.history->holds(*demand.clause)
                                        : evaluate_int128(*demand.condition, moment.environment) != 0;
      });
    } catch (const EvaluationError&) {
      return false;
    }
  };
  Int128 step = 1;
  std::vector<Int128> candidates;
  try {
    const std::optional<Value> member =
        member_at(Bounds{bounds.low, wish}.span(), bounds.span(), moment.environment);
    if (member && member->is_number()) wish = bounds.clamp(member->number());
    if (will_do(wish)) return wish;
    candidates = aimed(wish, moment, step);
  } catch (const EvaluationError&) {
    return std::nullopt;
  }
  const bool pairs = std::ranges::any_of(conditions_, [](const Constraint& each) {
    return each.clause != nullptr && each.clause->uses_other && !each.clause->unique;
  });
  const bool is_sparse = !pairs && std::ranges::any_of(conditions_, [](const Constraint& each) {
    return each.condition->uses({Op::prime, Op::gcd, Op::remainder});
  });
  const auto scan = [&](Int128 start, int reach) -> std::optional<int64_t> {
    const Int128 way = start < wish ? -step : step;
    for (Int128 distance = 0; distance <= reach && (distance - 1) * step <= bounds.span(); ++distance) {
      for (const Int128 position : {start - distance * way, start + distance * way}) {
        if (will_do(position)) return clamped(position);
      }
    }
    return std::nullopt;
  };
  for (const Int128 candidate : candidates) {
    if (will_do(candidate)) return clamped(candidate);
  }
  if (last_scan_ && last_scan_->first == wish && will_do(last_scan_->second)) return last_scan_->second;
  // A long search that keeps failing is made ever more rarely.
  const auto search = [&](Int128 start) -> std::optional<int64_t> {
    if (pairs || !moment.random.one_in(futile_scans_ / 4 + 1)) return std::nullopt;
    const std::optional<int64_t> found = scan(start, kMaxGapLength);
    futile_scans_ = found ? futile_scans_ / 2 : futile_scans_ + 1;
    return found;
  };
  std::optional<int64_t> close = scan(candidates[0], 1);
  if (!close && is_sparse) close = search(candidates[0]);
  if (close) return last_scan_.emplace(wish, *close).second;
  // Anywhere else; or from a safe place, some of the way back toward the wish.
  for (int attempt = 0; attempt < 12; ++attempt) {
    if (const int64_t position = moment.random.within(bounds); will_do(position)) return position;
  }
  std::vector<int64_t> anchors{bounds.clamp(0), bounds.low, bounds.high};
  for (const Constraint& demand : conditions_) {
    for (const Slot slot : slots_of({demand.condition})) {
      if (slot != slot_ && moment.environment[slot].is_number())
        anchors.push_back(moment.environment[slot].number());
    }
  }
  const auto safe = std::ranges::find_if(anchors, will_do);
  if (safe == anchors.end()) {
    constexpr int kMaxMoveLength = 3;
    for (size_t i = 0; !pairs && i < anchors.size(); ++i) {
      if (const std::optional<int64_t> near = scan(anchors[anchors.size() - 1 - i], kMaxMoveLength))
        return near;
    }
    const std::optional<int64_t> far = is_sparse ? std::nullopt : search(wish);
    if (!far) ++*misses;
    return far;
  }
  int64_t good = *safe;
  for (int halvings = pairs ? 4 : 64; halvings > 0 && std::midpoint(good, wish) != good; --halvings)
    (will_do(std::midpoint(good, wish)) ? good : wish) = std::midpoint(good, wish);
  return good;
}

std::map<Slot, ValueConstraints> value_constraints_in(const Description& description, int generation) {
  return Collector(description, generation).demands;
}

}  // namespace judge::input
