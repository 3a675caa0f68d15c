#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "judge/core/generate/type_generator.h"

namespace judge::input {
namespace {

// Whether the condition is on each item alone, so that the items can be in any order.
bool is_on_each(const Sequence& sequence) { return sequence.condition.aliases.empty() && !sequence.index; }

std::string never_met(const Clause& clause) {
  return fmt::format("'where={}' was never met", clause.condition.source);
}

}  // namespace

std::optional<Value> TypeGenerator::sequence(const Type& type, Own own, int64_t least) {
  const Sequence& sequence = *type.as<Sequence>();
  const std::optional<Bounds> range = bounds(type, least);
  if (!range) return std::nullopt;
  std::optional<int64_t> count = !sequence.size.chosen ? range->low
                                 : own                 ? steered(type, *own, *range)
                                                       : distribution_.size(*range, false);
  if (count && sequence.balanced && *count % 2 != 0) {
    if (range->span() == 0) {
      return solver_.record_violation([&] { return current_bounds(type).low % 2 == 0; },
                                      slots_in_bounds(type), type.where,
                                      type.source + " needs an even length");
    }
    *count += *count > range->low ? -1 : 1;
  }
  return count ? items(type, *count, own) : std::nullopt;
}

std::optional<Value> TypeGenerator::items(const Type& type, int64_t count, Own own) {
  const Sequence& sequence = *type.as<Sequence>();
  const Type& element = *sequence.element;
  count_values(count, type.where);
  if (count == 0) return Value::list({});
  if (!element.is_scalar()) {
    Values all = words(type, count);
    return all ? std::optional(Value::list(*all)) : std::nullopt;
  }
  std::optional<SortKeys> drawn;
  if (!is_on_each(sequence) || (!sequence.distinct && !sequence.condition.empty())) {
    drawn = one_by_one(type, count);
  } else if (!sequence.distinct) {
    const std::optional<int64_t> total = own ? steering_.total_allowed(*own) : std::nullopt;
    drawn = positions(element, count, total ? *total / count : INT64_MAX);
  } else if (const std::optional<Bounds> range = bounds(element)) {
    drawn = distinct_positions(type, count, *range);
  }
  if (!drawn) return std::nullopt;
  if (!is_on_each(sequence)) return Value(values_at(element, *drawn));
  Value list = arranged(sequence, std::move(*drawn));
  if (!own || solver_.totals(*own).empty()) return list;
  std::vector<Value> result(list.items().begin(), list.items().end());
  for (const ListTotal& total : solver_.totals(*own)) adjust(result, element, total);
  if (sequence.sorted) std::sort(result.begin(), result.end());
  return Value::list(result);
}

const TypeGenerator::Ranking& TypeGenerator::ranking(const Type& element) {
  const Choice& choice = *element.as<Choice>();
  Ranking& known = rankings_[&element];
  if (!known.sorted.empty() && !choice.set.empty()) return known;
  known = {};
  for (const Expression& option : choice.options) known.sorted.push_back(evaluate(option, environment_));
  const std::vector<Value> listed = known.sorted;
  std::ranges::sort(known.sorted);
  for (const Value& option : listed)
    known.ranks.push_back(std::ranges::lower_bound(known.sorted, option) - known.sorted.begin());
  return known;
}

std::vector<Value> TypeGenerator::values_at(const Type& element, const SortKeys& positions) {
  std::vector<Value> result;
  result.reserve(positions.size());
  for (const int64_t position : positions) result.push_back(scalar_at(element, position));
  return result;
}

Value TypeGenerator::arranged(const Sequence& sequence, SortKeys positions) {
  const Type& element = *sequence.element;
  const bool by_rank = element.as<Choice>() != nullptr && !sequence.balanced;
  const Ranking* options = by_rank ? &ranking(element) : nullptr;
  for (size_t i = 0; by_rank && i < positions.size(); ++i)
    positions[i] = options->ranks[static_cast<size_t>(positions[i])];
  if (sequence.sorted) std::ranges::sort(positions);
  if (!sequence.sorted) distribution_.arrange_list(positions, !sequence.distinct);
  if (sequence.balanced) balance(positions);
  return Value::list(positions.size(), [&](size_t i) {
    return by_rank ? options->sorted[static_cast<size_t>(positions[i])] : scalar_at(element, positions[i]);
  });
}

void TypeGenerator::ask_for(const ListTotal& total, const Expression& condition) {
  const Type* type = description_.types[total.list].get();
  const Sequence* sequence = type != nullptr ? type->as<Sequence>() : nullptr;
  if (sequence == nullptr || sequence->distinct || sequence->index || !sequence->element->is_scalar()) return;
  if (sequence->balanced || !sequence->condition.empty()) return;
  const bool numbers = sequence->element->as<Number>() != nullptr;
  if (numbers ? !sequence->element->as<Number>()->pieces.empty() : !total.counted) return;
  const auto within_reach = [&] {
    const Value& list = environment_[total.list];
    const Int128 size = !sequence->size.chosen ? evaluate_number(sequence->size.low, environment_)
                        : list.is_number()     ? list.number()
                                               : list.size();
    const Bounds each = total.counted ? Bounds{0, 1} : current_bounds(*sequence->element);
    const std::optional<ListTotal> asked = total_asked_by(condition, environment_);
    return asked && size * each.low <= asked->bounds.high && size * each.high >= asked->bounds.low;
  };
  if (within_reach()) {
    solver_.failure.hint = ConstraintSolver::Hint{total.list, {}, total};
  } else {
    solver_.record_violation(within_reach, slots_of({&condition, &sequence->size.low}),
                             Location(solver_.failure.where), solver_.failure.cause);
  }
}

void TypeGenerator::adjust(std::vector<Value>& items, const Type& element, const ListTotal& total) {
  const Bounds range = current_bounds(element);
  if (!total.counted) return adjust_sum(items, range, total.bounds);
  // The items must stay among the element's values.
  bool allowed = total.counted->is_number() && element.as<Number>() != nullptr &&
                 range.contains(total.counted->number());
  for (int64_t position = range.low; element.as<Choice>() != nullptr && position <= range.high; ++position) {
    allowed |= scalar_at(element, position) == *total.counted;
  }
  const auto other = [&]() -> std::optional<Value> {
    for (const int64_t position : {random_.within(range), range.low, range.high}) {
      if (Value value = scalar_at(element, position); value != *total.counted) return value;
    }
    return std::nullopt;
  };
  if (allowed) adjust_count(items, total, other, random_);
}

std::optional<SortKeys> TypeGenerator::positions(const Type& element, int64_t count, int64_t most) {
  if (count == 0) return SortKeys();
  std::optional<Bounds> range = bounds(element);
  if (!range) return std::nullopt;
  const auto* number = element.as<Number>();
  if (number != nullptr) range->high = range->clamp(most);
  const Picker picker = distribution_.picker(element, *range, count);
  const Bounds within = *range;
  SortKeys result(static_cast<size_t>(count));
  for (int64_t& position : result) {
    position = picker(within);
    if (number == nullptr || number->pieces.empty()) continue;
    const std::optional<int64_t> allowed = in_union(element, within, position);
    if (!allowed) return std::nullopt;
    position = *allowed;
  }
  return result;
}

std::optional<SortKeys> TypeGenerator::distinct_positions(const Type& type, int64_t count, Bounds range) {
  constexpr int64_t kMaxRejected = 20'000'000;
  const Sequence& sequence = *type.as<Sequence>();
  const Type& element = *sequence.element;
  const auto pieces = [&](Bounds within) {
    return element.as<Number>() != nullptr ? pieces_of(*element.as<Number>(), within, environment_)
                                           : std::vector{within};
  };
  const auto room = [&](Bounds within) {
    Int128 total = 0;
    for (const Bounds piece : pieces(within)) total += Int128{piece.high} - piece.low + 1;
    return total;
  };
  const auto too_few = [&](const std::function<Int128()>& most) {
    Slots involved = slots_in_bounds(element);
    involved.merge(slots_of({&sequence.size.low, &sequence.size.high}));
    return solver_.record_violation([&] { return current_bounds(type).low <= most(); }, involved, type.where,
                                    type.source + " needs more distinct values than there are");
  };
  if (sequence.size.chosen) count = static_cast<int64_t>(std::min<Int128>(count, room(range)));
  if (count > room(range) || count < current_bounds(type).low)
    return too_few([&] { return room(current_bounds(element)); });
  if (count == 0) return SortKeys();
  const Picker picker = distribution_.picker(element, range, count);
  FreeValueFinder vacancies;
  const std::vector<Bounds> all = pieces(range);
  const Bounds outermost{all.front().low, all.back().high};
  for (size_t i = 1; i < all.size(); ++i) {
    if (all[i - 1].high + 1 < all[i].low) vacancies.take_run(0, {all[i - 1].high + 1, all[i].low - 1});
  }
  const ItemHistory history(sequence.condition, environment_);
  SortKeys result;
  for (std::optional<int64_t> position; std::ssize(result) < count;) {
    if (!position) position = in_union(element, range, picker(range));
    position = vacancies.find(0, outermost, position.value());
    if (!position || history.work > kMaxRejected) break;
    vacancies.take(0, *position);
    if (sequence.condition.empty() || history.first_violated_by(scalar_at(element, *position)) == nullptr)
      result.push_back(*std::exchange(position, std::nullopt));
  }
  work += history.work;
  if (std::ssize(result) < current_bounds(type).low) return too_few([&] { return std::ssize(result); });
  random_.shuffle(result);
  return result;
}

// For items whose bounds or conditions depend on their position, or on the items before them.
std::optional<SortKeys> TypeGenerator::one_by_one(const Type& type, int64_t count) {
  const Sequence& sequence = *type.as<Sequence>();
  const Type& element = *sequence.element;
  const Picker picker = distribution_.positional_picker(type, count);
  const auto demands = sequence.condition.item ? demands_.find(*sequence.condition.item) : demands_.end();
  ItemHistory history(sequence.condition, environment_);
  FreeValueFinder vacancies;
  SortKeys result;
  for (; std::ssize(result) < count; history.advance()) {
    if (sequence.index) environment_[*sequence.index] = Value(std::ssize(result) + 1);
    std::optional<Bounds> range = bounds(element);
    if (!range) return std::nullopt;
    const int64_t left = count - std::ssize(result);
    if (sequence.sorted && !is_on_each(sequence)) {
      // Small steps leave room for the values still to come.
      if (!result.empty()) range->low = std::max(range->low, result.back());
      if (!range->empty())
        range->high = range->at(std::min(range->span(), range->span() / static_cast<uint64_t>(left) + 1));
    }
    std::optional<int64_t> position;
    if (!range->empty()) {
      position = demands != demands_.end() ? demanded(element, demands->second, *range, picker,
                                                      {environment_, &history, left, random_, work})
                                           : in_union(element, *range, picker(*range));
    }
    if (position && sequence.distinct) position = vacancies.find(0, *range, *position);
    const Clause* broken = position ? history.first_violated_by(scalar_at(element, *position)) : nullptr;
    for (int attempt = 0; broken != nullptr && sequence.distinct && attempt < 50; ++attempt) {
      position = vacancies.find(0, *range, random_.within(*range));
      broken = history.first_violated_by(scalar_at(element, position.value()));
    }
    work += std::exchange(history.work, 0) / 8;
    if (!position || !in_union(element, {*position, *position}, *position, false))
      return solver_.fail(type.where, type.source + " runs out of values");
    if (broken != nullptr) {
      return solver_.record_violation(
          [&] { return !result.empty() && current_bounds(type).low <= std::ssize(result); },
          distribution_.relaxation < 2 ? Slots() : slots_in_bounds(type), type.where, never_met(*broken));
    }
    if (sequence.distinct) vacancies.take(0, *position);
    result.push_back(*position);
  }
  return result;
}

// Fewer, if it runs out of them.
TypeGenerator::Values TypeGenerator::some_words(const Sequence& sequence, int64_t count) {
  constexpr int kMaxCollisions = 2000;
  const int outer_looseness = distribution_.relaxation;
  ItemHistory history(sequence.condition, environment_);
  std::unordered_set<Value, ValueHash> seen;
  std::vector<Value> result;
  for (int collisions = 0; std::ssize(result) < count && collisions < kMaxCollisions;) {
    if (sequence.index) environment_[*sequence.index] = Value(std::ssize(result) + 1);
    const Int128 before = values;
    distribution_.relaxation = outer_looseness + collisions;
    std::optional<Value> item = word(*sequence.element);
    distribution_.relaxation = outer_looseness;
    if (!item) return std::nullopt;
    const bool out_of_order =
        !is_on_each(sequence) && sequence.sorted && !result.empty() && *item < result.back();
    if (out_of_order || history.first_violated_by(*item) != nullptr ||
        (sequence.distinct && !seen.insert(*item).second)) {
      values = before;
      ++collisions;
    } else {
      history.advance();
      result.push_back(std::move(*item));
      collisions = 0;
    }
  }
  return result;
}

TypeGenerator::Values TypeGenerator::words(const Type& type, int64_t count) {
  const Sequence& sequence = *type.as<Sequence>();
  Values drawn = some_words(sequence, count);
  if (!drawn) return std::nullopt;
  std::vector<Value> result = std::move(*drawn);
  const auto enough = [&] { return current_bounds(type).low <= std::ssize(result); };
  if (!enough())
    return solver_.record_violation(enough, slots_of({&sequence.size.low, &sequence.size.high}), type.where,
                                    type.source + " runs out of strings");
  if (!is_on_each(sequence)) return result;
  std::vector<Value> sorted = result;
  std::ranges::sort(sorted);
  if (sequence.sorted) return sorted;
  SortKeys ranks;
  for (const Value& item : result) ranks.push_back(std::ranges::lower_bound(sorted, item) - sorted.begin());
  distribution_.arrange_list(ranks, !sequence.distinct);
  for (size_t i = 0; i < result.size(); ++i) result[i] = sorted[static_cast<size_t>(ranks[i])];
  return result;
}

// In the order written, or without a fill, in an order of their own.
TypeGenerator::Values TypeGenerator::shuffle_parts(const Type& type, int64_t cells) {
  const Shuffle& shuffle = *type.as<Shuffle>();
  for (const ShufflePart& part : shuffle.parts) {
    const auto possible = [&] { return size_of(part, environment_) >= 0; };
    if (part.count && !possible())
      return solver_.record_violation(possible, slots_of({&*part.count}), type.where,
                                      part.count->source + " is negative");
  }
  count_values(std::max<Int128>(cells, size_of(shuffle, environment_)), type.where);
  const std::vector<Value> written = values_of(shuffle, environment_);
  SortKeys order(written.size());
  std::iota(order.begin(), order.end(), 0);
  if (!shuffle.fill) distribution_.arrange_shuffle(order);
  std::vector<Value> result;
  result.reserve(order.size());
  for (const int64_t index : order) result.push_back(written[static_cast<size_t>(index)]);
  return result;
}

std::optional<Value> TypeGenerator::shuffle(const Type& type) {
  constexpr int kMaxSwaps = 200;
  const Shuffle& shuffle = *type.as<Shuffle>();
  Values result = shuffle_parts(type, 0);
  if (!result) return std::nullopt;
  ItemHistory history(shuffle.condition, environment_);
  for (size_t i = 0; !shuffle.condition.empty() && i < result->size(); ++i, history.advance()) {
    if (shuffle.index) environment_[*shuffle.index] = Value(static_cast<int64_t>(i) + 1);
    for (int swaps = 0; const Clause* broken = history.first_violated_by((*result)[i]); ++swaps) {
      work += std::exchange(history.work, 0);
      if (swaps == kMaxSwaps || i + 1 == result->size()) return solver_.fail(type.where, never_met(*broken));
      std::swap((*result)[i], (*result)[i + 1 + random_.below(result->size() - i - 1)]);
    }
  }
  return Value::list(*result);
}

}  // namespace judge::input
