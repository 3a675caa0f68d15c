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

// Returns whether the value has the structure that lines_of() expects for this type. A member of a bag may
// not.
bool can_be_written(const Type& type, const Value& value) {
  const auto* compound = type.as<Compound>();
  if (compound == nullptr) return type.as<Number>() == nullptr || value.is_number();
  size_t next = 0;
  return value.items().size() == compound->parts.size() &&
         std::ranges::all_of(compound->parts,
                             [&](const auto& part) { return can_be_written(*part, value[next++]); });
}

// Returns whether a value of this type is checked or changed after it has been drawn as a whole.
bool is_reworked(const Type& type) {
  if (const auto* sequence = type.as<Sequence>()) return sequence->like.has_value();
  if (const auto* shuffle = type.as<Shuffle>()) return !shuffle->condition.empty();
  const auto* graph = type.as<Graph>();
  return graph != nullptr && (graph->from || graph->to);
}

std::vector<bool> needed_values(const Description& description, const Narrowing& narrowing) {
  Slots in_narrowing;
  for (const auto& [type, innermost] : narrowing) {
    for (const NarrowedRange* range = &innermost; range != nullptr; range = range->outer.get())
      in_narrowing.merge(slots_of({&range->low.value, &range->high.value}));
  }
  std::vector<bool> is_needed;
  for (Slot slot = 0; const auto& type : description.types) {
    is_needed.push_back(description.names[slot].is_used || in_narrowing.contains(slot) || !type ||
                        is_reworked(*type));
    ++slot;
  }
  return is_needed;
}

}  // namespace

TypeGenerator::TypeGenerator(const Description& description, const Narrowing& narrowing, int generation,
                             Distribution& distribution, ConstraintSolver& solver, Random& random,
                             RepeatContext& repeats, Writer& writer)
    : description_(description),
      narrowing_(narrowing),
      distribution_(distribution),
      solver_(solver),
      environment_(solver.environment),
      random_(random),
      repeats_(repeats),
      writer_(writer),
      is_needed_(needed_values(description, narrowing)),
      constraints_(value_constraints_in(description, generation)),
      is_unconstrained_(description.names.size()) {
  find_unconstrained(description.items, nullptr);
}

void TypeGenerator::find_unconstrained(const Block& block, const Repeat* enclosing) {
  const bool is_restricted = enclosing != nullptr && (!enclosing->sum_limits.empty() ||
                                                      !enclosing->distinct.empty() || enclosing->layout);
  for (const Item& item : block) {
    if (const auto* repeat = item.as<Repeat>()) find_unconstrained(repeat->body, repeat);
    if (const auto* one_of = item.as<OneOf>()) {
      for (const Block& branch : one_of->branches) find_unconstrained(branch, enclosing);
    }
    const auto* field = item.as<Field>();
    const Number* number = field != nullptr ? field->type->as<Number>() : nullptr;
    if (number != nullptr)
      is_unconstrained_[field->slot] = !is_restricted && number->pieces.empty() &&
                                       !description_.is_scaled[field->slot] &&
                                       !constraints_.contains(field->slot);
  }
}

std::optional<Value> TypeGenerator::any_field(const Field& field) {
  const Type& type = *field.type;
  if (type.is_scalar()) {
    count_values(1, type.where);
    const std::optional<Bounds> range = nonempty_bounds(type);
    const std::optional<int64_t> position = range ? draw_for_slot(type, field.slot, *range) : std::nullopt;
    return position ? std::optional(scalar_at(type, *position)) : std::nullopt;
  }
  if (const auto constraints = constraints_.find(field.slot); constraints != constraints_.end()) {
    if (std::optional<Value> value = constrained_word(field, constraints->second)) return value;
  }
  if (type.as<Sequence>() != nullptr) {
    // The reader can only recognise an empty string of chosen length at the end of a line, so elsewhere the
    // string needs at least one character.
    const bool must_be_visible = type.is_word() && !field.ends_line && type.as<Sequence>()->size.chosen;
    return sequence(type, field.slot, must_be_visible ? 1 : 0);
  }
  if (type.as<Grid>() != nullptr) return grid(type);
  return type.as<Graph>() != nullptr ? graph(type) : word(type);
}

Bounds TypeGenerator::current_bounds(const Type& type) const {
  Bounds declared;
  if (const auto* number = type.as<Number>()) declared = bounds_of(*number, environment_);
  if (const auto* choice = type.as<Choice>()) declared = {0, std::ssize(choice->options) - 1};
  if (const auto* sequence = type.as<Sequence>()) declared = bounds_of(sequence->size, environment_);
  const NarrowedRange* narrowed = narrowing_.empty() ? nullptr : narrowed_range_of(narrowing_, type);
  return narrowed != nullptr ? narrowed->apply(declared, environment_) : declared;
}

Slots TypeGenerator::slots_in_bounds(const Type& type) const {
  Slots slots;
  if (const auto* number = type.as<Number>()) slots = slots_of({&number->low, &number->high});
  if (const auto* sequence = type.as<Sequence>())
    slots = slots_of({&sequence->size.low, &sequence->size.high});
  for (const NarrowedRange* narrowed = narrowed_range_of(narrowing_, type); narrowed != nullptr;
       narrowed = narrowed->outer.get())
    slots.merge(slots_of({&narrowed->low.value, &narrowed->high.value}));
  return slots;
}

std::optional<Bounds> TypeGenerator::nonempty_bounds(const Type& type, int64_t min) {
  const auto current = [&] { return current_bounds(type).intersect({min, INT64_MAX}); };
  if (const Bounds range = current(); !range.empty()) return range;
  const NarrowedRange* narrowed = narrowed_range_of(narrowing_, type);
  const auto has_values = [&] { return !current().empty(); };
  if (narrowed == nullptr)
    return solver_.record_violation(has_values, slots_in_bounds(type), type.where,
                                    type.source + " has no possible value");
  return solver_.record_violation(has_values, slots_in_bounds(type), narrowed->where,
                                  fmt::format("'{}' leaves no value of {}", narrowed->source, type.source));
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

std::optional<int64_t> TypeGenerator::draw_for_slot(const Type& type, Slot slot, Bounds range) {
  if (type.as<Choice>() == nullptr) {
    range = range.intersect(solver_.hinted(slot));
    // If the hints leave no value, repeat the failure that led to them, this time without a hint.
    if (range.empty()) return solver_.fail(solver_.failure.where, solver_.failure.cause);
    range = repeats_.restrict_bounds(slot, range);
    solver_.record_range(slot, range);
  }
  if (!type.is_scalar()) return distribution_.size(range, SizeKind::ordinary);
  const bool is_scaled = description_.is_scaled[slot];
  const auto pick = [&](Bounds within) {
    return is_scaled ? distribution_.size(within, repeats_.size_kind(slot)) : distribution_.scalar(within);
  };
  std::optional<int64_t> preferred;
  if (const auto constraints = constraints_.find(slot); constraints != constraints_.end()) {
    const ActiveRepeat repeat =
        distribution_.active_repeats.empty() ? ActiveRepeat() : distribution_.active_repeats.back();
    preferred =
        draw_constrained(type, constraints->second, range, pick,
                         {environment_, repeats_.history(), repeat.count - repeat.done, random_, work});
  } else {
    preferred = into_pieces(type, range, pick(range),
                            is_scaled ? PieceChoice::nearest : PieceChoice::sometimes_random);
  }
  if (preferred) preferred = repeats_.nearest_unused(slot, range, *preferred);
  // Avoiding the value of another iteration may have moved the number into a gap between its pieces.
  return preferred && check_in_pieces(type, *preferred) ? preferred : std::nullopt;
}

bool TypeGenerator::check_in_pieces(const Type& type, int64_t position) {
  return into_pieces(type, {position, position}, position, PieceChoice::nearest).has_value();
}

std::optional<int64_t> TypeGenerator::into_pieces(const Type& type, Bounds range, int64_t preferred,
                                                  PieceChoice choice) {
  const auto* number = type.as<Number>();
  if (number == nullptr || number->pieces.empty()) return preferred;
  const std::vector<Bounds> pieces = pieces_of(*number, range, environment_);
  if (pieces.empty()) return solver_.fail(type.where, type.source + " has no possible value");
  // Sometimes pick a piece at random, or the -1 of `choice(-1, 1..n)` would hardly ever be drawn. A number at
  // either bound is kept, since the style probably asked for it.
  if (choice == PieceChoice::sometimes_random && preferred != range.low && preferred != range.high &&
      random_.one_in(4))
    return random_.within(pieces[random_.below(pieces.size())]);
  const auto distance = [&](Bounds piece) { return magnitude(Int128{piece.clamp(preferred)} - preferred); };
  return std::ranges::min(pieces, {}, distance).clamp(preferred);
}

std::optional<int64_t> TypeGenerator::draw_constrained(const Type& type, const ValueConstraints& constraints,
                                                       Bounds range, const Picker& pick,
                                                       const DrawContext& context) {
  const auto* number = type.as<Number>();
  const Bounds tight = number != nullptr ? constraints.tighten(range, context) : range;
  if (!tight.empty()) range = tight;
  const std::optional<int64_t> preferred = into_pieces(type, range, pick(range));
  if (!preferred || tight.empty()) return preferred;
  const auto value_at = [&](int64_t position) {
    const bool in_gap = number != nullptr && !number->pieces.empty() &&
                        pieces_of(*number, {position, position}, environment_).empty();
    return in_gap ? std::nullopt : std::optional(scalar_at(type, position));
  };
  return constraints.nearest_satisfying(*preferred, range, value_at, context).value_or(*preferred);
}

std::optional<int64_t> TypeGenerator::size(const Count& count, int64_t min_size, SizeKind kind) {
  const auto current = [&] { return bounds_of(count, environment_).intersect({min_size, INT64_MAX}); };
  if (const Bounds range = current(); !range.empty())
    return count.chosen ? distribution_.size(range, kind) : range.low;
  return solver_.record_violation([&] { return !current().empty(); }, slots_of({&count.low, &count.high}),
                                  count.high.where,
                                  fmt::format("the size {} must be at least {}", count.high.source,
                                              std::max(min_size, bounds_of(count, environment_).low)));
}

Value TypeGenerator::scalar_at(const Type& type, int64_t position) const {
  const auto* choice = type.as<Choice>();
  return choice == nullptr ? Value(position)
                           : evaluate(choice->options[static_cast<size_t>(position)], environment_);
}

int64_t TypeGenerator::pick_for_part(const Type& type, Bounds range) {
  // The real number of words is not known here, so the shape is told that the series has this length.
  constexpr int64_t kAssumedSeriesLength = 1000;
  Picker& picker = pickers_[&type];
  if (distribution_.relaxation > 0) return random_.within(range);
  if (!picker) picker = distribution_.picker(type, range, kAssumedSeriesLength);
  return picker(range);
}

std::optional<Value> TypeGenerator::word(const Type& type) {
  if (type.as<BigNumber>() != nullptr) return big_number(type);
  if (const auto* parts = type.as<Compound>()) return compound(*parts);
  return type.as<Shuffle>() != nullptr ? shuffle(type) : sequence(type, std::nullopt, 1);
}

std::optional<Value> TypeGenerator::constrained_word(const Field& field,
                                                     const ValueConstraints& constraints) {
  const Type& type = *field.type;
  std::optional<Value> preferred;
  // Words that must rise or fall are all drawn in the first iteration, sorted, and then handed out in order.
  if (constraints.order != 0) {
    const ActiveRepeat& repeat = distribution_.active_repeats.back();
    std::vector<Value>& all = ordered_words_[field.slot];
    if (repeat.done == 0) {
      const Int128 before = values;
      all =
          draw_words({.element = field.type, .distinct = constraints.is_strict}, repeat.count).value_or(all);
      values = before;
      std::ranges::sort(all);
      if (constraints.order < 0) std::ranges::reverse(all);
    }
    if (repeat.done < std::ssize(all)) preferred = all[static_cast<size_t>(repeat.done)];
  }
  try {
    if (!preferred) preferred = constraints.member_at(random_.up_to(UINT32_MAX), UINT32_MAX, environment_);
    if (!preferred || !can_be_written(type, *preferred)) return std::nullopt;
    // Writing the word and reading it back checks it against the field's type and narrowing.
    const std::string text = lines_of(type, *preferred).front();
    Cursor cursor(text, Spacing::strict);
    preferred = TypeReader(cursor, environment_, narrowing_).field(field);
  } catch (const InvalidInput&) {
    return std::nullopt;
  } catch (const EvaluationError&) {
    return std::nullopt;
  }
  count_values(1 + preferred->size(), type.where);
  return preferred;
}

std::optional<Value> TypeGenerator::compound_part(const Type& part) {
  if (!part.is_scalar()) return word(part);
  const std::optional<Bounds> range = nonempty_bounds(part);
  if (!range) return std::nullopt;
  const std::optional<int64_t> position = into_pieces(part, *range, pick_for_part(part, *range));
  if (!position) return std::nullopt;
  return scalar_at(part, *position);
}

std::optional<Value> TypeGenerator::compound(const Compound& compound) {
  std::vector<Value> parts;
  for (const auto& part : compound.parts) {
    count_values(1, part->where);
    std::optional<Value> value = compound_part(*part);
    if (!value) return std::nullopt;
    parts.push_back(std::move(*value));
  }
  return Value(std::move(parts));
}

// Draws an integer beyond 64 bits. The number of digits is drawn like a size, and the digits like the items
// of a list, so the style applies to both.
std::optional<Value> TypeGenerator::big_number(const Type& type) {
  // A number of up to about 128 bits is too short for its length to be treated as a size.
  constexpr int64_t kMaxFixedLength = 40;
  static const Type digit_type{Number{}};
  auto [low, high] = big_bounds(type, narrowed_range_of(narrowing_, type), environment_);
  if (low > high) return solver_.fail(type.where, type.source + " has no possible value");
  int64_t length = std::max(std::ssize(digits_of(low)), std::ssize(digits_of(high)));
  if (length > kMaxFixedLength) {
    length = distribution_.size({std::ssize(digits_of(std::clamp(Value(0), low, high))), length},
                                SizeKind::ordinary);
    high = std::min(high, std::max(low, plus(power_of_ten(length), Value(-1))));
    low = std::max(low, std::min(high, plus(negated(power_of_ten(length)), Value(1))));
  }
  count_values(1 + length / 8, type.where);
  // `kind` selects the sort of number, and is drawn with a shape so that "lowest" and "highest" give the
  // bounds:
  // - 0 to 7: just above the lower bound. 92 to 99: just below the upper bound.
  // - 8 to 19: within 1 of a power of two, often the limit of a machine type.
  // - 20 to 29: within 1 of a large power of ten.
  // - 30 to 44: shaped digits of a random length. 45 to 91: shaped digits of the full length.
  const int64_t kind = pick_for_part(type, {0, 99});
  const Value offset(random_.within({-1, 1}));
  if (kind < 8) return std::clamp(plus(low, Value(kind)), low, high);
  if (kind > 91) return std::clamp(plus(high, Value(kind - 99)), low, high);
  const bool negative = low < Value(0) && (high <= Value(0) || random_.one_in(2));
  Value absolute;
  if (kind < 20) {
    const int64_t bits = random_.one_in(2) ? pick_by_salt(random_.next(), {31, 32, 53, 62, 63, 63, 64})
                                           : random_.within({1, 118});
    absolute = plus(big_of(Int128{1} << bits), offset);
  } else if (kind < 30) {
    absolute = plus(power_of_ten(length - 1 - random_.within({0, std::min<int64_t>(2, length - 1)})), offset);
  } else {
    if (kind < 45) length = random_.within({1, length});
    const Picker picker = distribution_.picker(digit_type, {0, 9}, length);
    SortKeys digits(static_cast<size_t>(length));
    for (int64_t& digit : digits) digit = picker({0, 9});
    distribution_.arrange_list(digits, Duplicates::allowed);
    std::string text;
    for (const int64_t digit : digits) text += static_cast<char>('0' + digit);
    // If the digits exceed the bound, redraw them from the left until they fit. Clamping would make many
    // numbers equal to the bound.
    const std::string max_digits = digits_of(negative ? low : high);
    for (size_t i = 0; text.size() == max_digits.size() && text > max_digits; ++i)
      text[i] = static_cast<char>(random_.within({'0', max_digits[i]}));
    absolute = from_digits(std::move(text), /*negative=*/false);
  }
  return std::clamp(negative ? negated(absolute) : absolute, low, high);
}

}  // namespace judge::input
