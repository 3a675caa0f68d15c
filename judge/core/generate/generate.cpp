// Walks a description and draws its values in order. When a constraint fails, the block goes back to the
// number that the solver names and draws it from a narrower range; failing that, it starts again, a little
// looser.

#include "judge/core/generate/generate.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "judge/core/generate/generation1/generation1.h"
#include "judge/core/generate/repeat_planner.h"
#include "judge/core/generate/second_generation.h"
#include "judge/core/input/read.h"
#include "judge/core/input/write.h"

namespace judge::input {
namespace {

using Op = Expression::Op;

// The generator gives up on a block after kMaxWork units of work, where a unit is one value drawn. Work
// before the block's first failure does not count, up to kMaxWorkForAValue for each value of the input. Work
// is counted, not timed, so that every machine gives up at the same point.
constexpr Int128 kMaxWork = 30'000'000;
constexpr Int128 kMaxWorkForAValue = 500;
constexpr Int128 kWorkOfAFailure = 100;
constexpr int kMaxHintsInARow = 8;
constexpr int kMaxRestarts = 1000;
constexpr int kRestartsBeforeAskingOutside = 3;
// `repeat: eof` states no bound.
constexpr int64_t kMaxRoundsToEnd = 1000;
constexpr int64_t kMaxNestedRoundsToEnd = 10;

void add_case_counts(const Block& block, Slots& slots) {
  for (const Item& item : block) {
    const auto* repeat = item.as<Repeat>();
    if (repeat == nullptr) continue;
    if (repeat->count && !repeat->sum_limits.empty()) repeat->count->high.add_slots_to(slots);
    add_case_counts(repeat->body, slots);
  }
}

std::optional<size_t> position_of(Slot slot, const Block& block) {
  for (size_t i = 0; i < block.size(); ++i) {
    if (block[i].as<Field>() != nullptr && block[i].as<Field>()->slot == slot) return i;
  }
  return std::nullopt;
}

class Generator final : RepeatContext {
 public:
  Generator(const Description& description, const Narrowing& narrowing, const Style& style, uint64_t seed)
      : description_(description),
        style_(style),
        random_(seed),
        distribution_(style.generation == 1
                          ? first_generation(description, style_, random_)
                          : std::make_unique<SecondGeneration>(description, style, random_)),
        solver_(description.names.size()),
        types_(description, narrowing, style.generation, *distribution_, solver_, random_, *this) {
    add_case_counts(description.items, case_counts_);
  }

  Value run(std::vector<ShapeChoice>* made) {
    std::optional<Value> value = block(description_.items, INT32_MAX, nullptr);
    if (!value)
      throw GenerationError(solver_.failure.where, "no input could be generated: " + solver_.failure.cause);
    if (auto* second = dynamic_cast<SecondGeneration*>(distribution_.get());
        second != nullptr && made != nullptr)
      *made = second->made_choices();
    return std::move(*value);
  }

 private:
  Bounds restrict_bounds(Slot slot, Bounds bounds) override {
    return open_.empty() ? bounds : open_.back()->restrict_bounds(slot, bounds);
  }
  std::optional<int64_t> total_allowed(Slot slot) override {
    return open_.empty() ? std::nullopt : open_.back()->total_allowed(slot);
  }
  std::optional<int64_t> available(Slot slot, Bounds bounds, int64_t wish) override {
    return open_.empty() ? wish : open_.back()->available(slot, bounds, wish);
  }
  [[nodiscard]] bool counts_cases(Slot slot) const override { return case_counts_.contains(slot); }
  [[nodiscard]] const ItemHistory* history() const override {
    return open_.empty() ? nullptr : &open_.back()->history();
  }

  void forget_hints(const Block& items, size_t from) {
    for (size_t i = from; i < items.size(); ++i) {
      if (const auto* field = items[i].as<Field>()) solver_.forget_hint(field->slot);
    }
  }

  // Notes what there is before an item, to go back to.
  void mark() {
    counted_.push_back(types_.values);
    for (const Slot slot : description_.variables) variables_.push_back(solver_.environment[slot]);
  }

  void drop_marks(size_t from) {
    for (; record_.size() > from; record_.pop_back()) counted_.pop_back();
    if (!variables_.empty()) variables_.resize(from * description_.variables.size());
  }

  void go_back_to(size_t place) {
    if (place < counted_.size()) {
      types_.values = counted_[place];
      for (size_t next = place * description_.variables.size(); const Slot slot : description_.variables)
        solver_.environment[slot] = variables_[next++];
    }
    drop_marks(place);
  }

  // Draws the items that the block's part of the record, which is from `base` on, still lacks.
  std::optional<Value> finish(const Block& items, size_t base, RepeatPlanner* rounds) {
    while (record_.size() - base < items.size()) {
      const Item& next = items[record_.size() - base];
      mark();
      record_.emplace_back();
      std::optional<Value> value =
          std::visit([&](const auto& form) { return item(form, next.where); }, next.form);
      if (!value) return std::nullopt;
      record_.back() = std::move(*value);
    }
    const std::span<Value> own = std::span(record_).subspan(base);
    if (rounds != nullptr && !rounds->accept(own)) return std::nullopt;
    return Value::list(own);
  }

  std::optional<Value> block(const Block& items, int max_restarts, RepeatPlanner* rounds) {
    int& relaxation = distribution_->relaxation;
    const int outer_looseness = relaxation;
    const size_t base = record_.size();
    forget_hints(items, 0);
    std::optional<Value> value;
    Int128 first_failure = -1;
    for (int restarts = 0, hints = 0; !(value = finish(items, base, rounds));) {
      if (first_failure < 0) first_failure = types_.work;
      types_.work += kWorkOfAFailure;
      ++failures_;
      if (types_.work - std::min(first_failure, types_.values * kMaxWorkForAValue) > kMaxWork) break;
      const std::optional<ConstraintSolver::Hint> hint = solver_.failure.hint;
      const std::optional<size_t> culprit = hint ? position_of(hint->slot, items) : std::nullopt;
      if (hint && culprit && ++hints <= kMaxHintsInARow) {
        solver_.follow(*hint);
        forget_hints(items, *culprit + 1);
        go_back_to(base + *culprit);
      } else {
        const bool blames_outside = (hint && !culprit) || (rounds != nullptr && rounds->exhausted());
        if (++restarts > max_restarts ||
            (blames_outside && max_restarts <= kMaxRestarts && restarts > kRestartsBeforeAskingOutside))
          break;
        hints = 0;
        forget_hints(items, 0);
        go_back_to(base);
        relaxation = outer_looseness + restarts;
      }
    }
    // The values of a block that failed stay counted until one around it goes back.
    const Int128 counted = types_.values;
    value ? drop_marks(base) : go_back_to(base);
    types_.values = counted;
    relaxation = outer_looseness;
    return value;
  }

  std::optional<Value> item(const Let& let, const Location& /*where*/) {
    solver_.environment[let.slot] = evaluate(let.value, solver_.environment);
    return Value();
  }

  std::optional<Value> item(const Field& field, const Location& /*where*/) {
    std::optional<Value> value = types_.field(field);
    if (value) solver_.environment[field.slot] = *value;
    return value;
  }

  std::optional<Value> item(const Require& require, const Location& /*where*/) {
    if (!satisfied(require.condition, require.condition)) return std::nullopt;
    return Value();
  }

  // Takes a condition apart into pieces that the solver can bisect.
  bool satisfied(const Expression& part, const Expression& whole) {
    const Environment& environment = solver_.environment;
    if (part.op == Op::logical_and)
      return satisfied(part.operands[0], whole) && satisfied(part.operands[1], whole);
    ConstraintSolver::Condition holds = [&] { return evaluate_int128(part, environment) != 0; };
    if (holds()) return true;
    if (part.op == Op::equal && part.operands[0].static_type.is_number() &&
        part.operands[1].static_type.is_number()) {
      const auto excess = [&] {
        return evaluate_int128(part.operands[0], environment) -
               evaluate_int128(part.operands[1], environment);
      };
      holds = [excess, above = excess() > 0] { return above ? excess() <= 0 : excess() >= 0; };
    }
    solver_.record_violation(holds, slots_of({&part}), whole.where,
                             fmt::format("'require: {}' was never met", whole.source));
    if (const std::optional<ListTotal> total = total_asked_by(part, environment))
      types_.ask_for(*total, part);
    return false;
  }

  // Whether the state rules a branch out, whatever is drawn in it. So does a bound with no value, as that of
  // int(1, max(s)) with an empty bag.
  bool is_closed(const Block& branch) try {
    if (description_.variables.empty()) return false;
    const Slot first_own = branch.front().as<Field>()->slot;
    const auto is_known = [&](const Slots& slots) { return slots.empty() || *slots.rbegin() < first_own; };
    for (const Item& item : branch) {
      const Number* number = item.as<Field>() != nullptr ? item.as<Field>()->type->as<Number>() : nullptr;
      if (item.as<Let>() != nullptr) break;
      if (number != nullptr && is_known(slots_of({&number->low, &number->high})) &&
          bounds_of(*number, solver_.environment).empty())
        return true;
      if (item.as<Require>() == nullptr) continue;
      for (const Expression* part : item.as<Require>()->condition.conjuncts()) {
        const Expression& asked = part->op == Op::has ? part->operands[0] : *part;
        if (!is_known(slots_of({&asked}))) continue;
        const Value answer = evaluate(asked, solver_.environment);
        if (answer.is_list() ? answer.size() == 0 : answer == Value(0)) return true;
      }
    }
    return false;
  } catch (const EvaluationError&) {
    return true;
  }

  std::optional<Value> item(const OneOf& one_of, const Location& /*where*/) {
    size_t branch = distribution_->branch(one_of);
    for (size_t tried = 1; tried < one_of.branches.size() && is_closed(one_of.branches[branch]); ++tried)
      branch = (branch + 1) % one_of.branches.size();
    const std::optional<Value> value = block(one_of.branches[branch], kRestartsBeforeAskingOutside, nullptr);
    if (!value) return std::nullopt;
    std::array parts{Value(static_cast<int64_t>(branch)), *value};
    return Value::list(parts);
  }

  std::optional<Value> item(const Repeat& repeat, const Location& where) {
    const auto first =
        std::ranges::find_if(repeat.body, [](const Item& each) { return each.as<Field>() != nullptr; });
    if (first != repeat.body.end()) distribution_->slot = first->as<Field>()->slot;
    const int64_t least = repeat.layout && repeat.layout->is_polygon() ? 3 : 0;
    const std::optional<int64_t> drawn =
        repeat.count ? types_.size(*repeat.count, least, !repeat.sum_limits.empty())
                     : pick_size({std::max<int64_t>(1, least),
                                  open_.empty() ? kMaxRoundsToEnd : kMaxNestedRoundsToEnd},
                                 style_, distribution_->relaxation, random_);
    if (!drawn) return std::nullopt;
    RepeatPlanner rounds(repeat, where, solver_, types_, *distribution_, random_);
    int64_t count = std::min(*drawn, rounds.max_iterations());
    const auto suffices = [&](int64_t number) {
      return !repeat.count || evaluate_number(repeat.count->low, solver_.environment) <= number;
    };
    const auto too_many = [&](int64_t most, const std::string& cause) {
      return solver_.record_violation([&] { return suffices(most); }, slots_of({&repeat.count->low}), where,
                                      cause);
    };
    if (!suffices(count)) return too_many(count, "the rounds of this repeat cannot keep to its 'sum'");

    types_.count_values(count, where);
    count = rounds.plan(count, distribution_->relaxation > 0);
    if (!suffices(count)) return too_many(count, "there is no room for so many in this 'layout'");
    open_.push_back(&rounds);
    distribution_->active_repeats.push_back({++loops_begun_, count});
    std::vector<Value> result = make_rounds(repeat, count, rounds, where);
    distribution_->active_repeats.pop_back();
    open_.pop_back();
    if (std::ssize(result) == count || (suffices(std::ssize(result)) && (repeat.count || !result.empty()))) {
      return rounds.meet_layout() ? std::optional(Value::list(result)) : std::nullopt;
    }
    if (!repeat.count || (solver_.failure.hint && !rounds.exhausted())) return std::nullopt;
    // The figures may be at fault rather than their number, and the next plan has plainer ones.
    if (repeat.layout && distribution_->relaxation == 0)
      return solver_.fail(Location(solver_.failure.where), solver_.failure.cause);
    // Fewer rounds would have done. A failure of the very first says nothing about their number.
    if (result.empty()) return std::nullopt;
    return too_many(std::ssize(result), std::string(solver_.failure.cause));
  }

  // Stops short at a round that cannot be made.
  std::vector<Value> make_rounds(const Repeat& repeat, int64_t count, RepeatPlanner& rounds,
                                 const Location& where) {
    constexpr int64_t kSample = 16;
    constexpr int64_t kMaxFailures = 2000;
    const Int128 before = types_.values;
    const int64_t earlier_failures = failures_;
    const int outer_looseness = distribution_->relaxation;
    const bool may_loosen =
        style_.generation > 1 || !repeat.condition.empty() || !description_.variables.empty();
    std::vector<Value> result;
    result.reserve(static_cast<size_t>(count));
    for (int64_t done = 0; done < count; ++done) {
      distribution_->active_repeats.back().done = done;
      if (done == kSample && repeat.sum_limits.empty() &&
          (types_.values - before) / kSample * count > Int128{4} * kMaxValues) {
        throw InputTooLarge(where);
      }
      // A style that fails round after round is given up for the rest.
      if (may_loosen && failures_ - earlier_failures > kMaxFailures + done / 8)
        distribution_->relaxation = std::max(1, outer_looseness);
      if (repeat.index) solver_.environment[*repeat.index] = Value(done + 1);
      rounds.begin(count - done - 1);
      std::optional<Value> round = block(repeat.body, kMaxRestarts, &rounds);
      if (!round) break;
      result.push_back(std::move(*round));
    }
    distribution_->relaxation = outer_looseness;
    return result;
  }

  const Description& description_;
  const Style& style_;
  Random random_;
  std::unique_ptr<Distribution> distribution_;
  ConstraintSolver solver_;
  TypeGenerator types_;
  Slots case_counts_;
  std::vector<RepeatPlanner*> open_;
  uint64_t loops_begun_ = 0;
  int64_t failures_ = 0;
  // For each item so far of the open blocks: its value, and what there was before it.
  std::vector<Value> record_;
  std::vector<Int128> counted_;
  std::vector<Value> variables_;
};

}  // namespace

InputTooLarge::InputTooLarge(const Location& where)
    : GenerationError(
          where,
          fmt::format("this makes an input of more than {} values or {}; lower the bounds, cap a total "
                      "with 'sum' or 'require', or narrow the tests with 'with'",
                      kMaxValues, to_text(kMaxInputSize))) {}

Value draw(const Description& description, const Narrowing& narrowing, const Style& style, uint64_t seed,
           std::vector<ShapeChoice>* made) {
  return Generator(description, narrowing, style, seed).run(made);
}

std::string generate(const Description& description, const Narrowing& narrowing, const Style& style,
                     uint64_t seed, std::vector<ShapeChoice>* made) {
  constexpr int kAttempts = 20;
  // Reading an input back costs more than making it.
  constexpr size_t kMaxReadBackLength = 1 << 16;
  for (int attempt = 1;; ++attempt) {
    std::string text = write(description.items, draw(description, narrowing, style, seed, made));
    if (text.size() > kMaxInputSize.bytes) throw InputTooLarge(description.items.front().where);

    try {
      if (!description.is_unambiguous || text.size() <= kMaxReadBackLength)
        read(description, text, Spacing::strict, narrowing);
      return text;
    } catch (const InvalidInput& invalid) {
      if (attempt == kAttempts) {
        throw UserError(
            description.items.front().where,
            fmt::format("the description is ambiguous, often because of a size that is not printed: an "
                        "input made from it reads back wrongly at line {}: {}",
                        invalid.line, invalid.what()));
      }
    }
    seed = combine(seed, 1);
  }
}

}  // namespace judge::input
