#include "judge/core/generate/value_constraints.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "judge/core/generate/constraint_solver.h"
#include "judge/core/input/bag.h"
#include "judge/core/input/graph_index.h"
#include "judge/core/input/linear.h"
#include "judge/core/input/number_theory.h"

namespace judge::input {
namespace {

using Op = Expression::Op;

bool is_name(const Expression& expression, Slot slot) {
  return expression.op == Op::name && expression.slot == slot;
}

// Walks a description and attaches each condition to the ValueConstraints of the names that it can guide.
class ConstraintCollector {
 public:
  ConstraintCollector(const Description& description, int generation) : generation_(generation) {
    block(description.items, nullptr);
  }

  std::map<Slot, ValueConstraints> constraints;

 private:
  ValueConstraints& constraints_on(Slot slot) { return constraints.try_emplace(slot, slot).first->second; }

  // Collects the conditions of a block. `where` is the condition of the repeat whose body it is, or null.
  void block(const Block& items, const WhereCondition* where) {
    Slots local_slots;
    for (const Item& item : items) {
      if (const auto* field = item.as<Field>()) {
        if (field->type->is_word()) local_slots.insert(field->slot);
        collect_in_type(*field->type);
      } else if (const auto* repeat = item.as<Repeat>()) {
        block(repeat->body, &repeat->condition);
      } else if (const auto* one_of = item.as<OneOf>()) {
        for (const Block& branch : one_of->branches) block(branch, nullptr);
      } else if (const auto* require = item.as<Require>()) {
        for (const Expression* part : require->condition.conjuncts()) {
          if (generation_ > 1 ||
              part->uses({Op::prime, Op::gcd, Op::root, Op::has, Op::degree, Op::edge, Op::path}))
            attach(*part, nullptr, {}, local_slots);
        }
      }
    }
    if (where != nullptr) clauses(*where, local_slots);
  }

  // Collects the `where=` conditions of the lists within a type.
  void collect_in_type(const Type& type) {
    if (const auto* sequence = type.as<Sequence>()) {
      if (sequence->condition.item) clauses(sequence->condition, {*sequence->condition.item});
      collect_in_type(*sequence->element);
    }
    if (const auto* grid = type.as<Grid>()) collect_in_type(*grid->element);
  }

  void clauses(const WhereCondition& where, const Slots& local_slots) {
    for (const Clause& clause : where.clauses) attach(clause.condition, &clause, where.aliases, local_slots);
  }

  // Attaches a condition to the last name in it to be drawn, provided that this name is one of `local_slots`,
  // the names that the condition's block or list draws.
  void attach(const Expression& condition, const Clause* clause, std::span<const Alias> aliases,
              const Slots& local_slots) {
    for (const Expression& part : condition.operands) {
      if (part.op != Op::name || !local_slots.contains(part.slot)) continue;
      if (condition.op == Op::has) constraints_on(part.slot).add_membership(condition);
      // Only a vertex that is drawn after its graph can be taken from the graph.
      if ((condition.op == Op::edge || condition.op == Op::path) &&
          part.slot > *slots_of({&condition.operands[0]}).rbegin())
        constraints_on(part.slot).add_connection(condition);
    }
    Slots used = slots_of({&condition});
    for (const Alias& alias : aliases) used.erase(alias.slot);
    if (used.empty() || !local_slots.contains(*used.rbegin())) return;
    ValueConstraints& last = constraints_on(*used.rbegin());
    last.add(condition, clause);
    const bool rises = condition.op == Op::greater || condition.op == Op::greater_equal;
    const bool is_order = rises || condition.op == Op::less || condition.op == Op::less_equal;
    for (const Alias& alias : aliases) {
      if (alias.is_other || !condition.uses(alias.slot) || !local_slots.contains(alias.name)) continue;
      if (is_order && condition.is_on_names(alias.name, alias.slot)) {
        last.order = rises == is_name(condition.operands[0], alias.name) ? 1 : -1;
        last.is_strict = condition.op == Op::greater || condition.op == Op::less;
      }
      // In `l > prev(r)`, r is drawn after l, and the two form one chain.
      if (alias.name > *used.rbegin()) {
        constraints_on(alias.name).chain = last.chain;
        last.chain->fields = 2;
      } else if (alias.name < *used.rbegin() && condition.op == Op::logical_or &&
                 condition.operands[0].uses({Op::less, Op::greater}) &&
                 condition.operands[0].is_on_names(alias.name, alias.slot)) {
        // In `a > prev(a) or ...`, a is the first key of a sort by two keys.
        constraints_on(alias.name).add_first_sort_key(condition.operands[0], clause);
      } else if (alias.name < *used.rbegin() && condition.uses(alias.name)) {
        // In `abs(x - prev(x)) + abs(y - prev(y)) == 1`, x must stay near prev(x) for y to have a solution.
        constraints_on(alias.name).misses = last.misses;
        constraints_on(alias.name).add_previous(alias.slot);
      }
    }
  }

  int generation_;
};

}  // namespace

Bounds ValueConstraints::solve(const Constraint& constraint, const DrawContext& context) const {
  const Expression& condition = *constraint.condition;
  const bool less = condition.op == Op::less || condition.op == Op::less_equal || condition.op == Op::equal;
  if (!less && condition.op != Op::greater && condition.op != Op::greater_equal) return kAnyNumber;
  // Read the comparison as `left <= right`. With abs(e) on the left, both e and -e must be at most `right`.
  const Expression& left = condition.operands[less ? 0 : 1];
  const Expression& right = condition.operands[less ? 1 : 0];
  const bool is_distance = left.op == Op::abs && condition.op != Op::equal;
  const Expression& linear_left = is_distance ? left.operands[0] : left;
  if (!is_linear(linear_left, slot_) || !is_linear(right, slot_)) return kAnyNumber;
  const Linear lesser = as_linear(linear_left, slot_, context.environment);
  const Linear greater = as_linear(right, slot_, context.environment);
  const bool forbids_tie = !constraint.may_tie && (condition.op == Op::less || condition.op == Op::greater);
  const int max_difference = forbids_tie ? -1 : 0;
  const Bounds bounds = (lesser - greater).at_most(max_difference);
  if (is_distance) return bounds.intersect((Linear() - lesser - greater).at_most(max_difference));
  if (condition.op == Op::equal) return bounds.intersect((greater - lesser).at_most(0));
  return bounds;
}

Bounds ValueConstraints::tighten(Bounds bounds, const DrawContext& context) const {
  for (const Constraint& constraint : conditions_) {
    if (constraint.clause != nullptr && constraint.clause->uses_other) continue;
    Bounds allowed = kAnyNumber;
    try {
      allowed = solve(constraint, context);
    } catch (const EvaluationError&) {
      continue;
    }
    const bool uses_prev = constraint.clause != nullptr && constraint.clause->uses_prev;
    if (!uses_prev || context.history->count() > 0) bounds = bounds.intersect(allowed);
    // A condition with prev() that limits the number on one side only makes a chain, if that limit is at or
    // beyond the previous value.
    const bool has_minimum = allowed.low > INT64_MIN;
    const bool has_maximum = allowed.high < INT64_MAX;
    if (!uses_prev || has_minimum == has_maximum) continue;
    // The slot of prev(...) is the highest in the condition, as it was created last.
    const Value& previous = context.environment[*slots_of({constraint.condition}).rbegin()];
    if (!previous.is_number()) continue;
    const Int128 gap =
        has_minimum ? Int128{allowed.low} - previous.number() : Int128{previous.number()} - allowed.high;
    if (gap >= 0) *chain = {.direction = has_minimum ? 1 : -1, .fields = chain->fields, .gap = gap};
  }
  // If a later name has found no value, this name may have moved too far from its previous value. Each miss
  // halves the distance that it may move, down to 1 or 2.
  if (previous_ && *misses > 0 && context.history->count() > 0 &&
      context.environment[*previous_].is_number()) {
    const Int128 previous = context.environment[*previous_].number();
    const Int128 max_move =
        std::max<uint64_t>(*misses % 2 == 0 ? 2 : 1, bounds.span() >> std::min(*misses, 63));
    bounds = bounds.intersect({clamped(previous - max_move), clamped(previous + max_move)});
  }
  if (chain->direction == 0 || bounds.empty()) return bounds;
  // `slack` is the part of the range that the rest of the chain does not need. Each number may use up to
  // twice its even share of it, so that on average the chain spreads over the whole range. The random term
  // rounds that share up or down without bias.
  const Int128 slack =
      std::max<Int128>(0, bounds.span() - (chain->gap + chain->fields - 1) * context.remaining + chain->gap);
  const int64_t rounding = context.random.within({0, context.remaining - 1});
  const Int128 step = std::min(slack, (slack * 2 / chain->fields + rounding) / context.remaining);
  return chain->direction > 0 ? Bounds{bounds.low, clamped(bounds.low + step)}
                              : Bounds{clamped(bounds.high - step), bounds.high};
}

std::optional<Value> ValueConstraints::member_at(uint64_t offset, uint64_t span,
                                                 const Environment& environment) const {
  if (membership_ == nullptr) return std::nullopt;
  const Value bag = evaluate(membership_->operands[0], environment);
  // For `has(s, u, v)`, the candidates for v are the members that start with u. They are consecutive in the
  // bag, from the prefix (u) up to (u, '~'), since '~' sorts after numbers and letters.
  std::vector<Value> prefix;
  while (!is_name(membership_->operands[prefix.size() + 1], slot_))
    prefix.push_back(evaluate(membership_->operands[prefix.size() + 1], environment));
  const size_t part = prefix.size();
  const int64_t first = part == 0 ? 0 : bag_rank(bag, Value(prefix));
  prefix.push_back(Value::character('~'));
  const int64_t end = part == 0 ? bag_size(bag) : bag_rank(bag, Value(prefix));
  if (first >= end) return std::nullopt;
  const Value& member =
      bag_member(bag, first + static_cast<int64_t>(Int128{offset} * (end - first) / (Int128{span} + 1)));
  return membership_->operands.size() > 2 && std::cmp_less(part, member.size()) ? member[part] : member;
}

int64_t ValueConstraints::connected_vertex(int64_t preferred, const DrawContext& context) const {
  constexpr uint64_t kMaxWalk = 8;
  const Expression& graph_name = connection_->operands[0];
  const bool is_start = is_name(connection_->operands[1], slot_);
  const Expression& other = connection_->operands[is_start ? 2 : 1];
  const Slots needed = slots_of({&other});
  const bool is_other_known = needed.empty() || *needed.rbegin() < slot_;
  // Edges can only be followed forwards, so the generator leaves any other order of the two names to chance.
  if (graph_name.static_type.directed && is_start == is_other_known) return preferred;
  int64_t vertex = is_other_known ? evaluate_number(other, context.environment) : preferred;
  GraphIndex& graph = GraphIndex::of(graph_name, context.environment);
  if (!is_other_known)
    return graph.degree(vertex) > 0 ? vertex : graph.any_start(context.random.next()).value_or(vertex);
  const bool is_path = connection_->op == Op::path;
  if (is_path ? preferred != vertex && graph.has_path(vertex, preferred, *connection_)
              : graph.has_edge(vertex, preferred))
    return preferred;
  for (uint64_t steps = is_path ? 1 + context.random.below(kMaxWalk) : 1; steps > 0; --steps)
    vertex = graph.neighbour(vertex, context.random.next()).value_or(vertex);
  return vertex;
}

std::vector<Int128> ValueConstraints::targeted_candidates(int64_t preferred, const DrawContext& context,
                                                          Int128& step) const {
  const auto size = static_cast<uint64_t>(magnitude(preferred));
  std::vector<Int128> candidates{preferred};
  for (const Constraint& constraint : conditions_) {
    const Expression& condition = *constraint.condition;
    if (condition.uses({Op::root})) candidates.push_back(square_root(size) * square_root(size));
    if (condition.op != Op::equal || condition.operands[1].uses(slot_) ||
        !condition.operands[1].static_type.is_number())
      continue;
    const Expression& call = condition.operands[0];
    if ((call.op != Op::remainder && call.op != Op::gcd) || call.operands.size() != 2) continue;
    const Int128 result = evaluate_int128(condition.operands[1], context.environment);
    if (call.op == Op::remainder && is_name(call.operands[1], slot_)) {
      // For `a % x == r`, x must divide a - r. A gcd with a multiple of 720720, which has very many divisors,
      // finds a divisor without factorising.
      const Int128 dividend = magnitude(evaluate_int128(call.operands[0], context.environment) - result);
      const Int128 factor = gcd128(dividend, Int128{context.random.within({1, 1000})} * 720'720);
      std::array divisors{gcd128(dividend, preferred), dividend / factor, factor, dividend};
      // The first divisor that fits is taken. Vary which one comes first, and avoid the trivial divisor 1.
      if (divisors[0] == 1 || context.random.one_in(2))
        std::swap(divisors[0], divisors.at(context.random.one_in(2) ? 1 : 2));
      candidates.insert(candidates.end(), divisors.begin(), divisors.end());
    } else if (call.op == Op::gcd || is_name(call.operands[0], slot_)) {
      // The solutions of `x % m == r` are m apart, and those of `gcd(x, y) == g` are multiples of g.
      const Int128 modulus =
          magnitude(call.op == Op::gcd ? result : evaluate_int128(call.operands[1], context.environment));
      if (modulus <= step || modulus > INT64_MAX) continue;
      step = modulus;
      candidates[0] = floor_div(preferred, step) * step + result % step;
    }
  }
  return candidates;
}

// Tries ever less targeted strategies, and returns the first success:
// 1. The preferred number, or the member of a bag or the vertex of a graph that corresponds to it.
// 2. The candidates that the form of a condition suggests.
// 3. A scan outward from the preferred number, which is long if solutions are scattered, as primes are.
// 4. A few uniformly random numbers.
// 5. The anchors: zero, the bounds, and the other numbers in the conditions. If one is a solution, bisection
//    moves it toward the preferred number. Otherwise their neighbours are tried.
std::optional<int64_t> ValueConstraints::nearest_satisfying(
    int64_t preferred, Bounds bounds, const std::function<std::optional<Value>(int64_t)>& value_at,
    const DrawContext& context) const {
  // No gap between 64-bit primes is longer than this.
  constexpr int kMaxGapLength = 1600;
  constexpr int kRandomAttempts = 12;
  const auto satisfies = [&](Int128 position) {
    if (position < bounds.low || position > bounds.high) return false;
    const std::optional<Value> value = value_at(clamped(position));
    if (!value) return false;
    context.environment[slot_] = *value;
    ++context.work;
    try {
      return std::ranges::all_of(conditions_, [&](const Constraint& constraint) {
        if (constraint.may_tie) return true;
        return constraint.clause != nullptr
                   ? context.history->holds(*constraint.clause)
                   : evaluate_int128(*constraint.condition, context.environment) != 0;
      });
    } catch (const EvaluationError&) {
      return false;
    }
  };
  Int128 step = 1;
  std::vector<Int128> candidates;
  try {
    const std::optional<Value> member =
        member_at(Bounds{bounds.low, preferred}.span(), bounds.span(), context.environment);
    if (member && member->is_number()) preferred = bounds.clamp(member->number());
    if (connection_ != nullptr) preferred = bounds.clamp(connected_vertex(preferred, context));
    if (satisfies(preferred)) return preferred;
    candidates = targeted_candidates(preferred, context, step);
  } catch (const EvaluationError&) {
    return std::nullopt;
  }
  // A condition on every pair costs a pass over all earlier items for each test, so it gets no long searches.
  const bool is_pairwise = std::ranges::any_of(conditions_, [](const Constraint& constraint) {
    return constraint.clause != nullptr && constraint.clause->uses_other && !constraint.clause->unique;
  });
  // The solutions of such conditions are scattered over the whole range, so there is probably one nearby.
  const bool is_scattered =
      !is_pairwise && std::ranges::any_of(conditions_, [](const Constraint& constraint) {
        return constraint.condition->uses({Op::prime, Op::gcd, Op::remainder});
      });
  // Tests the numbers up to `max_steps` steps on either side of `start`, the nearest first.
  const auto scan = [&](Int128 start, int max_steps) -> std::optional<int64_t> {
    const Int128 signed_step = start < preferred ? -step : step;
    for (Int128 distance = 0; distance <= max_steps && (distance - 1) * step <= bounds.span(); ++distance) {
      for (const Int128 position : {start - distance * signed_step, start + distance * signed_step}) {
        if (satisfies(position)) return clamped(position);
      }
    }
    return std::nullopt;
  };
  for (const Int128 candidate : candidates) {
    if (satisfies(candidate)) return clamped(candidate);
  }
  if (last_scan_ && last_scan_->first == preferred && satisfies(last_scan_->second))
    return last_scan_->second;
  // Makes a long scan, but more and more rarely while such scans keep failing.
  const auto long_scan = [&](Int128 start) -> std::optional<int64_t> {
    if (is_pairwise || !context.random.one_in(futile_scans_ / 4 + 1)) return std::nullopt;
    const std::optional<int64_t> found = scan(start, kMaxGapLength);
    futile_scans_ = found ? futile_scans_ / 2 : futile_scans_ + 1;
    return found;
  };
  std::optional<int64_t> close = scan(candidates[0], 1);
  if (!close && is_scattered) close = long_scan(candidates[0]);
  if (close) {
    last_scan_.emplace(preferred, *close);
    return close;
  }
  // Nothing near the preferred number works, so try anywhere in the range.
  for (int attempt = 0; attempt < kRandomAttempts; ++attempt) {
    const int64_t position = context.random.within(bounds);
    if (satisfies(position)) return position;
  }
  std::vector<int64_t> anchors{bounds.clamp(0), bounds.low, bounds.high};
  for (const Constraint& constraint : conditions_) {
    for (const Slot slot : slots_of({constraint.condition})) {
      if (slot != slot_ && context.environment[slot].is_number())
        anchors.push_back(context.environment[slot].number());
    }
  }
  const auto valid_anchor = std::ranges::find_if(anchors, satisfies);
  if (valid_anchor == anchors.end()) {
    // A condition such as a knight's move has its solutions a few steps away from an earlier number.
    constexpr int kMaxMoveLength = 3;
    for (size_t i = 0; !is_pairwise && i < anchors.size(); ++i) {
      if (const std::optional<int64_t> near = scan(anchors[anchors.size() - 1 - i], kMaxMoveLength))
        return near;
    }
    const std::optional<int64_t> far = is_scattered ? std::nullopt : long_scan(preferred);
    if (!far) ++*misses;
    return far;
  }
  // Bisect between the valid anchor and the preferred number, for a solution as close to the preferred number
  // as possible.
  int64_t good = *valid_anchor;
  for (int halvings = is_pairwise ? 4 : 64; halvings > 0; --halvings) {
    const int64_t middle = std::midpoint(good, preferred);
    if (middle == good) break;
    if (satisfies(middle)) {
      good = middle;
    } else {
      preferred = middle;
    }
  }
  return good;
}

std::map<Slot, ValueConstraints> value_constraints_in(const Description& description, int generation) {
  return ConstraintCollector(description, generation).constraints;
}

}  // namespace judge::input
