#include "judge/core/generate/type_generator.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/generate/shape_chooser.h"
#include "judge/core/input/big.h"
#include "judge/core/input/type_reader.h"
#include "judge/core/input/write.h"

namespace judge::input {
namespace {

Value power_of_ten(int64_t exponent) {
  return Value::integer("1" + std::string(static_cast<size_t>(exponent), '0'));
}

bool can_be_written(const Type& type, const Value& value) {
  const auto* compound = type.as<Compound>();
  if (compound == nullptr) return type.as<Number>() == nullptr || value.is_number();
  size_t next = 0;
  return value.items().size() == compound->parts.size() &&
         std::ranges::all_of(compound->parts,
                             [&](const auto& part) { return can_be_written(*part, value[next++]); });
}

}  // namespace

TypeGenerator::TypeGenerator(const Description& description, const Narrowing& narrowing, int generation,
                             Distribution& distribution, ConstraintSolver& solver, Random& random,
                             RepeatContext& steering)
    : description_(description),
      narrowing_(narrowing),
      distribution_(distribution),
      solver_(solver),
      environment_(solver.environment),
      random_(random),
      steering_(steering),
      demands_(value_constraints_in(description, generation)),
      is_free_(description.names.size()) {
  find_free(description.items, nullptr);
}

void TypeGenerator::find_free(const Block& block, const Repeat* around) {
  const bool steers =
      around != nullptr && (!around->sum_limits.empty() || !around->distinct.empty() || around->layout);
  for (const Item& item : block) {
    if (const auto* repeat = item.as<Repeat>()) find_free(repeat->body, repeat);
    if (const auto* one_of = item.as<OneOf>()) {
      for (const Block& branch : one_of->branches) find_free(branch, around);
    }
    const auto* field = item.as<Field>();
    const Number* number = field != nullptr ? field->type->as<Number>() : nullptr;
    if (number != nullptr)
      is_free_[field->slot] = !steers && number->pieces.empty() && !description_.is_scaled[field->slot] &&
                              !demands_.contains(field->slot);
  }
}

std::optional<Value> TypeGenerator::field(const Field& field) {
  const Type& type = *field.type;
  distribution_.slot = field.slot;
  if (is_free_[field.slot] && !solver_.is_hinted(field.slot)) {
    if (const Bounds range = current_bounds(type); !range.empty()) {
      count_values(1, type.where);
      solver_.record_range(field.slot, range);
      return Value(distribution_.scalar(range));
    }
  }
  if (type.is_scalar()) {
    count_values(1, type.where);
    const std::optional<Bounds> range = bounds(type);
    const std::optional<int64_t> position = range ? steered(type, field.slot, *range) : std::nullopt;
    return position ? std::optional(scalar_at(type, *position)) : std::nullopt;
  }
  if (const auto demands = demands_.find(field.slot); demands != demands_.end()) {
    if (std::optional<Value> value = demanded_word(field, demands->second)) return value;
  }
  if (type.as<Sequence>() != nullptr) {
    // Only the end of the line can show that a string of chosen length is empty.
    const bool must_show = type.is_word() && !field.ends_line && type.as<Sequence>()->size.chosen;
    return sequence(type, field.slot, must_show ? 1 : 0);
  }
  if (type.as<Grid>() != nullptr) return grid(type);
  return type.as<Graph>() != nullptr ? graph(type) : word(type);
}

Bounds TypeGenerator::current_bounds(const Type& type) const {
  Bounds declared;
  if (const auto* number = type.as<Number>()) declared = bounds_of(*number, environment_);
  if (const auto* choice = type.as<Choice>()) declared = {0, std::ssize(choice->options) - 1};
  if (const auto* sequence = type.as<Sequence>()) declared = bounds_of(sequence->size, environment_);
  const NarrowedRange* narrow = narrowing_.empty() ? nullptr : narrowed_range_of(narrowing_, type);
  return narrow != nullptr ? narrow->apply(declared, environment_) : declared;
}

// The names that a scalar's bounds, or a sequence's size, depend on.
Slots TypeGenerator::slots_in_bounds(const Type& type) const {
  Slots slots;
  if (const auto* number = type.as<Number>()) slots = slots_of({&number->low, &number->high});
  if (const auto* sequence = type.as<Sequence>())
    slots = slots_of({&sequence->size.low, &sequence->size.high});
  for (const NarrowedRange* narrow = narrowed_range_of(narrowing_, type); narrow != nullptr;
       narrow = narrow->outer.get())
    slots.merge(slots_of({&narrow->low.value, &narrow->high.value}));
  return slots;
}

std::optional<Bounds> TypeGenerator::bounds(const Type& type, int64_t least) {
  const auto current = [&] { return current_bounds(type).intersect({least, INT64_MAX}); };
  if (const Bounds range = current(); !range.empty()) return range;
  const NarrowedRange* narrow = narrowed_range_of(narrowing_, type);
  return solver_.record_violation([&] { return !current().empty(); }, slots_in_bounds(type),
                                  narrow != nullptr ? narrow->where : type.where,
                                  narrow != nullptr
                                      ? fmt::format("'{}' leaves no value of {}", narrow->source, type.source)
                                      : type.source + " has no possible value");
}

Bounds TypeGenerator::bounds_of_slot(Slot slot) {
  const Type* type = description_.types[slot].get();
  if (type == nullptr || (type->as<Number>() == nullptr && type->as<Sequence>() == nullptr)) return {};
  try {
    return current_bounds(*type);
  } catch (const EvaluationError&) {
    return {};
  }
}

std::optional<int64_t> TypeGenerator::steered(const Type& type, Slot slot, Bounds range) {
  if (type.as<Choice>() == nullptr) {
    range = range.intersect(solver_.hinted(slot));
    if (range.empty()) return solver_.fail(solver_.failure.where, solver_.failure.cause);
    range = steering_.restrict_bounds(slot, range);
    solver_.record_range(slot, range);
  }
  if (!type.is_scalar()) return distribution_.size(range, false);
  const bool is_scaled = description_.is_scaled[slot];
  const auto pick = [&](Bounds within) {
    return is_scaled ? distribution_.size(within, steering_.counts_cases(slot))
                     : distribution_.scalar(within);
  };
  std::optional<int64_t> wish;
  if (const auto demands = demands_.find(slot); demands != demands_.end()) {
    const ActiveRepeat loop =
        distribution_.active_repeats.empty() ? ActiveRepeat() : distribution_.active_repeats.back();
    wish = demanded(type, demands->second, range, pick,
                    {environment_, steering_.history(), loop.count - loop.done, random_, work});
  } else {
    wish = in_union(type, range, pick(range), !is_scaled);
  }
  if (wish) wish = steering_.available(slot, range, *wish);
  // Another round's value may have pushed this one out of a union.
  return wish && in_union(type, {*wish, *wish}, *wish, false) ? wish : std::nullopt;
}

std::optional<int64_t> TypeGenerator::in_union(const Type& type, Bounds range, int64_t wish, bool may_stray) {
  const auto* number = type.as<Number>();
  if (number == nullptr || number->pieces.empty()) return wish;
  const std::vector<Bounds> pieces = pieces_of(*number, range, environment_);
  if (pieces.empty()) return solver_.fail(type.where, type.source + " has no possible value");
  // A single number beside a long range would hardly ever be drawn.
  if (may_stray && wish != range.low && wish != range.high && random_.one_in(4))
    return random_.within(pieces[random_.below(pieces.size())]);
  return std::ranges::min(pieces, {},
                          [&](Bounds piece) { return magnitude(Int128{piece.clamp(wish)} - wish); })
      .clamp(wish);
}

std::optional<int64_t> TypeGenerator::demanded(const Type& type, const ValueConstraints& demands,
                                               Bounds range, const Picker& pick, const DrawContext& moment) {
  const auto* number = type.as<Number>();
  const Bounds tight = number != nullptr ? demands.tighten(range, moment) : range;
  if (!tight.empty()) range = tight;
  const std::optional<int64_t> wish = in_union(type, range, pick(range));
  if (!wish || tight.empty()) return wish;
  const auto value_at = [&](int64_t position) {
    const bool in_gap = number != nullptr && !number->pieces.empty() &&
                        pieces_of(*number, {position, position}, environment_).empty();
    return in_gap ? std::nullopt : std::optional(scalar_at(type, position));
  };
  return demands.nearest_satisfying(*wish, range, value_at, moment).value_or(*wish);
}

std::optional<int64_t> TypeGenerator::size(const Count& count, int64_t least, bool counts_cases) {
  const auto current = [&] { return bounds_of(count, environment_).intersect({least, INT64_MAX}); };
  if (const Bounds range = current(); !range.empty())
    return count.chosen ? distribution_.size(range, counts_cases) : range.low;
  return solver_.record_violation([&] { return !current().empty(); }, slots_of({&count.low, &count.high}),
                                  count.high.where,
                                  fmt::format("the size {} must be at least {}", count.high.source,
                                              std::max(least, bounds_of(count, environment_).low)));
}

Value TypeGenerator::scalar_at(const Type& type, int64_t position) const {
  const auto* choice = type.as<Choice>();
  return choice == nullptr ? Value(position)
                           : evaluate(choice->options[static_cast<size_t>(position)], environment_);
}

// A part of a word keeps its manner from one word to the next.
int64_t TypeGenerator::steady_pick(const Type& type, Bounds range) {
  constexpr int64_t kSeries = 1000;
  Picker& picker = pickers_[&type];
  if (distribution_.relaxation > 0) return random_.within(range);
  if (!picker) picker = distribution_.picker(type, range, kSeries);
  return picker(range);
}

std::optional<Value> TypeGenerator::word(const Type& type) {
  if (type.as<BigNumber>() != nullptr) return big_number(type);
  if (const auto* parts = type.as<Compound>()) return compound(*parts);
  return type.as<Shuffle>() != nullptr ? shuffle(type) : sequence(type, std::nullopt, 1);
}

std::optional<Value> TypeGenerator::demanded_word(const Field& field, const ValueConstraints& demands) {
  const Type& type = *field.type;
  std::optional<Value> wish;
  if (demands.order != 0) {
    const ActiveRepeat& loop = distribution_.active_repeats.back();
    std::vector<Value>& all = ordered_words_[field.slot];
    if (loop.done == 0) {
      const Int128 before = values;
      all = some_words({.element = field.type, .distinct = demands.is_strict}, loop.count).value_or(all);
      values = before;
      std::ranges::sort(all);
      if (demands.order < 0) std::ranges::reverse(all);
    }
    if (loop.done < std::ssize(all)) wish = all[static_cast<size_t>(loop.done)];
  }
  try {
    if (!wish) wish = demands.member_at(random_.up_to(UINT32_MAX), UINT32_MAX, environment_);
    if (!wish || !can_be_written(type, *wish)) return std::nullopt;
    const std::string text = lines_of(type, *wish).front();
    Cursor cursor(text, Spacing::strict);
    wish = TypeReader(cursor, environment_, narrowing_).field(field);
  } catch (const InvalidInput&) {
    return std::nullopt;
  } catch (const EvaluationError&) {
    return std::nullopt;
  }
  count_values(1 + wish->size(), type.where);
  return wish;
}

std::optional<Value> TypeGenerator::compound(const Compound& compound) {
  std::vector<Value> parts;
  for (const auto& part : compound.parts) {
    count_values(1, part->where);
    const std::optional<Bounds> range = part->is_scalar() ? bounds(*part) : std::nullopt;
    const std::optional<int64_t> position =
        range ? in_union(*part, *range, steady_pick(*part, *range)) : std::nullopt;
    const std::optional<Value> value = position            ? scalar_at(*part, *position)
                                       : part->is_scalar() ? std::nullopt
                                                           : word(*part);
    if (!value) return std::nullopt;
    parts.push_back(*value);
  }
  return Value(std::move(parts));
}

// Its length is a size, and its digits are a list.
std::optional<Value> TypeGenerator::big_number(const Type& type) {
  constexpr int64_t kMaxWordLength = 40;  // of a machine: such a number has no size to speak of
  static const Type digit{Number{}};
  auto [low, high] = big_bounds(type, narrowed_range_of(narrowing_, type), environment_);
  if (low > high) return solver_.fail(type.where, type.source + " has no possible value");
  int64_t length = std::max(std::ssize(digits_of(low)), std::ssize(digits_of(high)));
  if (length > kMaxWordLength) {
    length = distribution_.size({std::ssize(digits_of(std::clamp(Value(0), low, high))), length}, false);
    high = std::min(high, std::max(low, plus(power_of_ten(length), Value(-1))));
    low = std::max(low, std::min(high, plus(negated(power_of_ten(length)), Value(1))));
  }
  count_values(1 + length / 8, type.where);
  const int64_t kind = steady_pick(type, {0, 99});
  const Value beside(random_.within({-1, 1}));
  if (kind < 8 || kind > 91)
    return std::clamp(kind < 8 ? plus(low, Value(kind)) : plus(high, Value(kind - 99)), low, high);
  const bool negative = low < Value(0) && (high <= Value(0) || random_.one_in(2));
  Value size;
  if (kind < 20) {
    const int64_t bits = random_.one_in(2) ? pick_by_salt(random_.next(), {31, 32, 53, 62, 63, 63, 64})
                                           : random_.within({1, 118});
    size = plus(big_of(Int128{1} << bits), beside);
  } else if (kind < 30) {
    size = plus(power_of_ten(length - 1 - random_.within({0, std::min<int64_t>(2, length - 1)})), beside);
  } else {
    if (kind < 45) length = random_.within({1, length});
    const Picker picker = distribution_.picker(digit, {0, 9}, length);
    SortKeys digits(static_cast<size_t>(length));
    for (int64_t& each : digits) each = picker({0, 9});
    distribution_.arrange_list(digits, true);
    std::string text;
    for (const int64_t each : digits) text += static_cast<char>('0' + each);
    const std::string most = digits_of(negative ? low : high);
    for (size_t i = 0; text.size() == most.size() && text > most; ++i)
      text[i] = static_cast<char>(random_.within({'0', most[i]}));
    size = from_digits(std::move(text), false);
  }
  return std::clamp(negative ? negated(size) : size, low, high);
}

}  // namespace judge::input
