// The part of TypeGenerator that draws lists, strings and shuffles.

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "judge/core/generate/type_generator.h"
#include "judge/core/input/likeness.h"

namespace judge::input {
namespace {

// Returns whether an item's validity is independent of its index and of the other items, so that the items
// can be rearranged after they are drawn.
bool is_order_free(const Sequence& sequence) { return sequence.condition.aliases.empty() && !sequence.index; }

std::string never_met(const Clause& clause) {
  return fmt::format("'where={}' was never met", clause.condition.source);
}

}  // namespace

std::optional<Value> TypeGenerator::sequence(const Type& type, FieldSlot field_slot, int64_t min_length) {
  const Sequence& sequence = *type.as<Sequence>();
  std::optional<Bounds> range = nonempty_bounds(type, min_length);
  if (range && sequence.like) range = lengths_alike(type, *range);
  if (!range) return std::nullopt;
  std::optional<int64_t> count = range->low;
  if (sequence.size.chosen)
    count = field_slot ? draw_for_slot(type, *field_slot, *range)
                       : distribution_.size(*range, SizeKind::ordinary);
  // A balanced string needs an even length. A length with a range moves by one, and a fixed length is a
  // failure for the solver to fix.
  if (count && sequence.balanced && *count % 2 != 0) {
    if (range->span() == 0) {
      return solver_.record_violation([&] { return current_bounds(type).low % 2 == 0; },
                                      slots_in_bounds(type), type.where,
                                      type.source + " needs an even length");
    }
    *count += *count > range->low ? -1 : 1;
  }
  if (!count) return std::nullopt;
  const bool takes_any_letters = is_order_free(sequence) && sequence.condition.empty() &&
                                 !sequence.distinct && !sequence.sorted && !sequence.balanced &&
                                 !sequence.like;
  if (Values letters = takes_any_letters ? spelled(*sequence.element, *range, *count) : std::nullopt) {
    count_values(std::ssize(*letters), type.where);
    return Value::list(*letters);
  }
  std::optional<Value> list = items(type, *count, field_slot);
  return list && sequence.like ? copied(type, *list) : list;
}

std::optional<Bounds> TypeGenerator::lengths_alike(const Type& type, Bounds lengths) {
  const Likeness& likeness = type.as<Sequence>()->like.value();
  lengths = lengths.intersect(lengths_of(likeness, environment_));
  if (!lengths.empty()) return lengths;
  // Bisection needs a condition that changes only once, so it is asked about the side that is violated.
  const auto is_too_long = [&] { return current_bounds(type).low > lengths_of(likeness, environment_).high; };
  const auto is_too_short = [&] {
    return current_bounds(type).high < lengths_of(likeness, environment_).low;
  };
  Slots involved = slots_in_bounds(type);
  involved.merge(slots_of({&likeness.source, &likeness.changes}));
  return solver_.record_violation(
      [&, was_too_long = is_too_long()] { return was_too_long ? !is_too_long() : !is_too_short(); }, involved,
      type.where,
      fmt::format("{} cannot have a length close enough to that of {}", type.source, likeness.source.source));
}

Value TypeGenerator::copied(const Type& type, const Value& drawn) {
  // Between lists of different lengths, the reader needs about this many steps to check a generated copy.
  constexpr int64_t kMaxCheckingSteps = 2'000'000;
  const Sequence& sequence = *type.as<Sequence>();
  const Likeness& likeness = sequence.like.value();
  int64_t changes = evaluate_number(likeness.changes, environment_);
  if (random_.one_in(2)) changes = random_.within({0, std::min(changes, drawn.size())});
  const int64_t source_size = evaluate(likeness.source, environment_).size();
  if (source_size != drawn.size() && !likeness.shuffled)
    changes = std::min(changes, std::abs(source_size - drawn.size()) + 1 +
                                    kMaxCheckingSteps / std::max(source_size, drawn.size()));
  std::vector<Value> result(drawn.items().begin(), drawn.items().end());
  make_alike(likeness, result, changes, environment_, random_);
  const Type& element = *sequence.element;
  const Bounds range = current_bounds(element);
  const Ranking* options = element.as<Choice>() != nullptr ? &ranking(element) : nullptr;
  for (const Value& item : result) {
    if (options != nullptr
            ? std::ranges::binary_search(options->sorted, item)
            : element.as<Number>() == nullptr || (item.is_number() && range.contains(item.number())))
      continue;
    throw GenerationError(type.where, fmt::format("{} has the item {}, which its copy {} does not allow",
                                                  likeness.source.source, text_of(item), type.source));
  }
  return Value::list(result);
}

TypeGenerator::Values TypeGenerator::spelled(const Type& element, Bounds lengths, int64_t preferred_length) {
  const auto* letters = element.as<Choice>();
  if (letters == nullptr || letters->set.empty() || preferred_length > kMaxValues ||
      narrowed_range_of(narrowing_, element) != nullptr)
    return std::nullopt;
  const std::optional<SortKeys> text = distribution_.spelling(*letters, lengths, preferred_length);
  return text ? Values(values_at(element, *text)) : std::nullopt;
}

std::optional<Value> TypeGenerator::items(const Type& type, int64_t count, FieldSlot field_slot) {
  const Sequence& sequence = *type.as<Sequence>();
  const Type& element = *sequence.element;
  count_values(count, type.where);
  if (count == 0) return Value::list({});
  if (!element.is_scalar()) {
    Values all = words(type, count);
    return all ? std::optional(Value::list(*all)) : std::nullopt;
  }
  std::optional<SortKeys> drawn;
  if (!is_order_free(sequence) || (!sequence.distinct && !sequence.condition.empty())) {
    drawn = positions_one_by_one(type, count);
  } else if (!sequence.distinct) {
    const std::optional<int64_t> total = field_slot ? repeats_.max_list_sum(*field_slot) : std::nullopt;
    // Under a limit on the list's sum, each item is kept to an equal share of that limit.
    drawn = positions(element, count, total ? *total / count : INT64_MAX);
  } else if (const std::optional<Bounds> range = nonempty_bounds(element)) {
    drawn = distinct_positions(type, count, *range);
  }
  if (!drawn) return std::nullopt;
  if (!is_order_free(sequence)) return Value(values_at(element, *drawn));
  Value list = arranged(type, std::move(*drawn));
  if (!field_slot || solver_.totals(*field_slot).empty()) return list;
  std::vector<Value> result(list.items().begin(), list.items().end());
  for (const ListTotal& total : solver_.totals(*field_slot)) adjust(result, element, total);
  if (sequence.sorted) std::sort(result.begin(), result.end());
  return Value::list(result);
}

const TypeGenerator::Ranking& TypeGenerator::ranking(const Type& element) {
  const Choice& choice = *element.as<Choice>();
  Ranking& cached = rankings_[&element];
  // The ranking of a set of characters is cached. Other options may depend on earlier values, so they are
  // ranked again each time.
  if (!cached.sorted.empty() && !choice.set.empty()) return cached;
  cached = {};
  for (const Expression& option : choice.options) cached.sorted.push_back(evaluate(option, environment_));
  const std::vector<Value> listed = cached.sorted;
  std::ranges::sort(cached.sorted);
  for (const Value& option : listed)
    cached.ranks.push_back(std::ranges::lower_bound(cached.sorted, option) - cached.sorted.begin());
  return cached;
}

std::vector<Value> TypeGenerator::values_at(const Type& element, const SortKeys& positions) {
  std::vector<Value> result;
  result.reserve(positions.size());
  for (const int64_t position : positions) result.push_back(scalar_at(element, position));
  return result;
}

Value TypeGenerator::arranged(const Type& type, SortKeys positions) {
  const Sequence& sequence = *type.as<Sequence>();
  const Type& element = *sequence.element;
  // An order shape must see a choice's options in the order of their values, not in the order of their
  // declaration. Brackets keep their declared positions, which balance() relies on.
  const bool by_rank = element.as<Choice>() != nullptr && !sequence.balanced;
  const Ranking* options = by_rank ? &ranking(element) : nullptr;
  for (size_t i = 0; by_rank && i < positions.size(); ++i)
    positions[i] = options->ranks[static_cast<size_t>(positions[i])];
  if (sequence.sorted) std::ranges::sort(positions);
  if (!sequence.sorted) distribution_.arrange_list(positions, duplicates_in(sequence));
  if (sequence.balanced) balance(positions);
  return list_of(type, positions.size(), [&](size_t i) {
    return by_rank ? options->sorted[static_cast<size_t>(positions[i])] : scalar_at(element, positions[i]);
  });
}

void TypeGenerator::hint_list_total(const ListTotal& total, const Expression& condition) {
  const Type* type = description_.types[total.list].get();
  const Sequence* sequence = type != nullptr ? type->as<Sequence>() : nullptr;
  if (sequence == nullptr || sequence->distinct || sequence->index || !sequence->element->is_scalar()) return;
  if (sequence->balanced || !sequence->condition.empty() || sequence->like) return;
  // A number with pieces could be moved into a gap, and a choice can only be adjusted to a count.
  const auto* number = sequence->element->as<Number>();
  if (number != nullptr && !number->pieces.empty()) return;
  if (number == nullptr && !total.counted) return;
  const auto current_length = [&]() -> Int128 {
    if (!sequence->size.chosen) return evaluate_number(sequence->size.low, environment_);
    // The solver tries out a length by putting that number in the list's slot.
    const Value& list = environment_[total.list];
    return list.is_number() ? list.number() : list.size();
  };
  const auto is_achievable = [&] {
    const Int128 size = current_length();
    const Bounds per_item = total.counted ? Bounds{0, 1} : current_bounds(*sequence->element);
    const std::optional<ListTotal> asked = total_asked_by(condition, environment_);
    return asked && size * per_item.low <= asked->bounds.high && size * per_item.high >= asked->bounds.low;
  };
  if (is_achievable()) {
    solver_.failure.hint = ConstraintSolver::Hint{total.list, {}, total};
  } else {
    solver_.record_violation(is_achievable, slots_of({&condition, &sequence->size.low}),
                             Location(solver_.failure.where), solver_.failure.cause);
  }
}

void TypeGenerator::adjust(std::vector<Value>& items, const Type& element, const ListTotal& total) {
  const Bounds range = current_bounds(element);
  if (!total.counted) return adjust_sum(items, range, total.bounds);
  // The count can only be adjusted if the counted value is one that an item may have.
  bool allowed = total.counted->is_number() && element.as<Number>() != nullptr &&
                 range.contains(total.counted->number());
  for (int64_t position = range.low; element.as<Choice>() != nullptr && position <= range.high; ++position) {
    allowed |= scalar_at(element, position) == *total.counted;
  }
  const auto draw_other = [&]() -> std::optional<Value> {
    for (const int64_t position : {random_.within(range), range.low, range.high}) {
      if (Value value = scalar_at(element, position); value != *total.counted) return value;
    }
    return std::nullopt;
  };
  if (allowed) adjust_count(items, total, draw_other, random_);
}

std::optional<SortKeys> TypeGenerator::positions(const Type& element, int64_t count, int64_t max) {
  if (count == 0) return SortKeys();
  std::optional<Bounds> range = nonempty_bounds(element);
  if (!range) return std::nullopt;
  const auto* number = element.as<Number>();
  if (number != nullptr) range->high = range->clamp(max);
  const Picker picker = distribution_.picker(element, *range, count);
  const Bounds within = *range;
  SortKeys result(static_cast<size_t>(count));
  for (int64_t& position : result) {
    position = picker(within);
    if (number == nullptr || number->pieces.empty()) continue;
    const std::optional<int64_t> allowed = into_pieces(element, within, position);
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
  const auto value_count = [&](Bounds within) {
    Int128 total = 0;
    for (const Bounds piece : pieces(within)) total += Int128{piece.high} - piece.low + 1;
    return total;
  };
  const auto fail_too_few = [&](const std::function<Int128()>& count_available) {
    Slots involved = slots_in_bounds(element);
    involved.merge(slots_of({&sequence.size.low, &sequence.size.high}));
    return solver_.record_violation([&] { return current_bounds(type).low <= count_available(); }, involved,
                                    type.where, type.source + " needs more distinct values than there are");
  };
  if (sequence.size.chosen) count = static_cast<int64_t>(std::min<Int128>(count, value_count(range)));
  if (count > value_count(range) || count < current_bounds(type).low)
    return fail_too_few([&] { return value_count(current_bounds(element)); });
  if (count == 0) return SortKeys();
  const Picker picker = distribution_.picker(element, range, count);
  FreeValueFinder free_values;
  // The gaps between a number's pieces are marked as taken, so the search for a free value skips them.
  const std::vector<Bounds> all = pieces(range);
  const Bounds outermost{all.front().low, all.back().high};
  for (size_t i = 1; i < all.size(); ++i) {
    if (all[i - 1].high + 1 < all[i].low) free_values.take_run(0, {all[i - 1].high + 1, all[i].low - 1});
  }
  const ItemHistory history(sequence.condition, environment_);
  SortKeys result;
  // A position that the condition rejects stays taken, and the search continues upward from it. So no value
  // is tested twice.
  std::optional<int64_t> position;
  while (std::ssize(result) < count) {
    if (!position) position = into_pieces(element, range, picker(range));
    position = free_values.find(0, outermost, position.value());
    if (!position || history.work > kMaxRejected) break;
    free_values.take(0, *position);
    if (sequence.condition.empty() || history.first_violated_by(scalar_at(element, *position)) == nullptr) {
      result.push_back(*position);
      position.reset();
    }
  }
  work += history.work;
  if (std::ssize(result) < current_bounds(type).low) return fail_too_few([&] { return std::ssize(result); });
  random_.shuffle(result);
  return result;
}

std::optional<SortKeys> TypeGenerator::positions_one_by_one(const Type& type, int64_t count) {
  constexpr int kMaxRedraws = 50;
  const Sequence& sequence = *type.as<Sequence>();
  const Type& element = *sequence.element;
  const Picker picker = distribution_.positional_picker(type, count);
  const auto constraints =
      sequence.condition.item ? constraints_.find(*sequence.condition.item) : constraints_.end();
  ItemHistory history(sequence.condition, environment_);
  FreeValueFinder free_values;
  SortKeys result;
  for (; std::ssize(result) < count; history.advance()) {
    if (sequence.index) environment_[*sequence.index] = Value(std::ssize(result) + 1);
    std::optional<Bounds> range = nonempty_bounds(element);
    if (!range) return std::nullopt;
    const int64_t remaining = count - std::ssize(result);
    if (sequence.sorted && !is_order_free(sequence)) {
      // The list cannot be sorted afterwards, so each item is drawn a small step above the previous one,
      // which leaves room for the items still to come.
      if (!result.empty()) range->low = std::max(range->low, result.back());
      if (!range->empty())
        range->high =
            range->at(std::min(range->span(), range->span() / static_cast<uint64_t>(remaining) + 1));
    }
    std::optional<int64_t> position;
    if (!range->empty()) {
      position = constraints != constraints_.end()
                     ? draw_constrained(element, constraints->second, *range, picker,
                                        {environment_, &history, remaining, random_, work})
                     : into_pieces(element, *range, picker(*range));
    }
    if (position && sequence.distinct) position = free_values.find(0, *range, *position);
    const Clause* violated = position ? history.first_violated_by(scalar_at(element, *position)) : nullptr;
    for (int attempt = 0; violated != nullptr && sequence.distinct && attempt < kMaxRedraws; ++attempt) {
      position = free_values.find(0, *range, random_.within(*range));
      violated = history.first_violated_by(scalar_at(element, position.value()));
    }
    // Evaluating a condition counts as an eighth of the work of drawing a value.
    work += std::exchange(history.work, 0) / 8;
    if (!position || !check_in_pieces(element, *position))
      return solver_.fail(type.where, type.source + " runs out of values");
    if (violated != nullptr) {
      // The list has reached a dead end. The first failures just retry. Later ones let the solver shorten the
      // list to the length that was reached.
      return solver_.record_violation(
          [&] { return !result.empty() && current_bounds(type).low <= std::ssize(result); },
          distribution_.relaxation < 2 ? Slots() : slots_in_bounds(type), type.where, never_met(*violated));
    }
    if (sequence.distinct) free_values.take(0, *position);
    result.push_back(*position);
  }
  return result;
}

TypeGenerator::Values TypeGenerator::draw_words(const Sequence& sequence, int64_t count) {
  constexpr int kMaxCollisions = 2000;
  const int outer_relaxation = distribution_.relaxation;
  ItemHistory history(sequence.condition, environment_);
  std::unordered_set<Value, ValueHash> seen;
  std::vector<Value> result;
  for (int collisions = 0; std::ssize(result) < count && collisions < kMaxCollisions;) {
    if (sequence.index) environment_[*sequence.index] = Value(std::ssize(result) + 1);
    const Int128 before = values;
    // Each rejected word raises the relaxation, so that a shape with few different words gives way to random
    // ones.
    distribution_.relaxation = outer_relaxation + collisions;
    std::optional<Value> item = word(*sequence.element);
    distribution_.relaxation = outer_relaxation;
    if (!item) return std::nullopt;
    const bool out_of_order =
        !is_order_free(sequence) && sequence.sorted && !result.empty() && *item < result.back();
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
  Values drawn = draw_words(sequence, count);
  if (!drawn) return std::nullopt;
  std::vector<Value> result = std::move(*drawn);
  const auto enough = [&] { return current_bounds(type).low <= std::ssize(result); };
  if (!enough())
    return solver_.record_violation(enough, slots_of({&sequence.size.low, &sequence.size.high}), type.where,
                                    type.source + " runs out of strings");
  if (!is_order_free(sequence)) return result;
  std::vector<Value> sorted = result;
  std::ranges::sort(sorted);
  if (sequence.sorted) return sorted;
  SortKeys ranks;
  for (const Value& item : result) ranks.push_back(std::ranges::lower_bound(sorted, item) - sorted.begin());
  distribution_.arrange_list(ranks, duplicates_in(sequence));
  for (size_t i = 0; i < result.size(); ++i) result[i] = sorted[static_cast<size_t>(ranks[i])];
  return result;
}

std::optional<Value> TypeGenerator::shuffle_parts(const Type& type, int64_t cells) {
  const Shuffle& shuffle = *type.as<Shuffle>();
  for (const ShufflePart& part : shuffle.parts) {
    const auto possible = [&] { return size_of(part, environment_) >= 0; };
    if (part.count && !possible())
      return solver_.record_violation(possible, slots_of({&*part.count}), type.where,
                                      part.count->source + " is negative");
  }
  count_values(std::max<Int128>(cells, size_of(shuffle, environment_)), type.where);
  // Looking a value up among the few parts is much faster than fetching it from a long list of all values.
  std::vector<Value> firsts;
  std::vector<int64_t> starts{0};
  for (const ShufflePart& part : shuffle.parts) {
    firsts.push_back(evaluate(part.first, environment_));
    starts.push_back(starts.back() + static_cast<int64_t>(size_of(part, environment_)));
  }
  SortKeys order(static_cast<size_t>(starts.back()));
  std::iota(order.begin(), order.end(), 0);
  if (!shuffle.fill) distribution_.arrange_shuffle(order);
  return list_of(type, order.size(), [&](size_t i) {
    const auto part = static_cast<size_t>(std::ranges::upper_bound(starts, order[i]) - starts.begin()) - 1;
    return shuffle.parts[part].last ? Value(firsts[part].number() + (order[i] - starts[part])) : firsts[part];
  });
}

std::optional<Value> TypeGenerator::shuffle(const Type& type) {
  constexpr int kMaxSwaps = 200;
  const Shuffle& shuffle = *type.as<Shuffle>();
  std::optional<Value> shuffled = shuffle_parts(type, 0);
  if (!shuffled || shuffle.condition.empty()) return shuffled;
  std::vector<Value> result(shuffled->items().begin(), shuffled->items().end());
  // Meet a `where` from left to right, by swapping an item that violates it with a random later item.
  ItemHistory history(shuffle.condition, environment_);
  for (size_t i = 0; i < result.size(); ++i, history.advance()) {
    if (shuffle.index) environment_[*shuffle.index] = Value(static_cast<int64_t>(i) + 1);
    for (int swaps = 0; const Clause* violated = history.first_violated_by(result[i]); ++swaps) {
      work += std::exchange(history.work, 0);
      if (swaps == kMaxSwaps || i + 1 == result.size()) return solver_.fail(type.where, never_met(*violated));
      std::swap(result[i], result[i + 1 + random_.below(result.size() - i - 1)]);
    }
  }
  return Value::list(result);
}

}  // namespace judge::input
