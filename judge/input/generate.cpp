// Walks a description and draws its values in order. When a constraint fails, the block goes back to the
// number that the solver names and draws it from a narrower range; failing that, it starts again, a little
// looser.

#include "judge/input/generate.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "judge/input/read.h"
#include "judge/input/rounds.h"
#include "judge/input/write.h"

namespace judge::input {
namespace {

using Op = Expression::Op;

// In values drawn. It is counted, not timed, so that every machine gives up at the same point.
constexpr Wide kMostWork = 30'000'000;    // on one block, after its first failure
constexpr Wide kMostWorkForAValue = 500;  // beyond that, on average over the input
constexpr Wide kWorkOfAFailure = 100;
constexpr int kMostHintsInARow = 8;
constexpr int kMostRestarts = 1000;
constexpr int kRestartsBeforeAskingOutside = 3;
// `repeat: eof` states no bound.
constexpr int64_t kMostRoundsToEnd = 1000;
constexpr int64_t kMostNestedRoundsToEnd = 10;

void add_case_counts(const Block& block, Slots& slots) {
  for (const Item& item : block) {
    const auto* repeat = item.as<Repeat>();
    if (repeat == nullptr) continue;
    if (repeat->count && !repeat->budgets.empty()) repeat->count->high.add_slots_to(slots);
    add_case_counts(repeat->body, slots);
  }
}

std::optional<size_t> position_of(Slot slot, const Block& block) {
  for (size_t i = 0; i < block.size(); ++i) {
    if (block[i].as<Field>() != nullptr && block[i].as<Field>()->slot == slot) return i;
  }
  return std::nullopt;
}

class Generator final : Steering {
 public:
  Generator(const Description& description, const Narrowing& narrowing, const Style& style, uint64_t seed)
      : description_(description),
        style_(style),
        random_(seed),
        solver_(description.names.size()),
        types_(description, narrowing, style, solver_, random_, *this) {
    add_case_counts(description.items, case_counts_);
  }

  Value run() {
    if (std::optional<Value> value = block(description_.items, INT32_MAX, nullptr)) return *value;
    throw Unsatisfied(solver_.failure.where, "no input could be generated: " + solver_.failure.cause);
  }

 private:
  Bounds affordable(Slot slot, Bounds bounds) override {
    return open_.empty() ? bounds : open_.back()->affordable(slot, bounds);
  }
  std::optional<int64_t> total_allowed(Slot slot) override {
    return open_.empty() ? std::nullopt : open_.back()->total_allowed(slot);
  }
  std::optional<int64_t> available(Slot slot, Bounds bounds, int64_t wish) override {
    return open_.empty() ? wish : open_.back()->available(slot, bounds, wish);
  }
  [[nodiscard]] bool counts_cases(Slot slot) const override { return case_counts_.contains(slot); }

  void forget_hints(const Block& items, size_t from) {
    for (size_t i = from; i < items.size(); ++i) {
      if (const auto* field = items[i].as<Field>()) solver_.forget_hint(field->slot);
    }
  }

  // Draws the items from `record.size()` on. `counted` keeps the number of values before each.
  std::optional<Value> finish(const Block& items, std::vector<Value>& record, std::vector<Wide>& counted,
                              Rounds* rounds) {
    while (record.size() < items.size()) {
      counted[record.size()] = types_.values;
      const Item& next = items[record.size()];
      std::optional<Value> value =
          std::visit([&](const auto& form) { return item(form, next.where); }, next.form);
      if (!value) return std::nullopt;
      record.push_back(std::move(*value));
    }
    Value value(record);
    if (rounds != nullptr && !rounds->accept(value)) return std::nullopt;
    return value;
  }

  std::optional<Value> block(const Block& items, int most_restarts, Rounds* rounds) {
    const int outer_looseness = types_.looseness;
    std::vector<Value> record;
    std::vector<Wide> counted(items.size() + 1, types_.values);
    forget_hints(items, 0);
    std::optional<Value> value;
    Wide first_failure = -1;
    for (int restarts = 0, hints = 0; !(value = finish(items, record, counted, rounds));) {
      if (first_failure < 0) first_failure = types_.work;
      types_.work += kWorkOfAFailure;
      if (types_.work - std::min(first_failure, types_.values * kMostWorkForAValue) > kMostWork) break;
      const std::optional<Solver::Hint> hint = solver_.failure.hint;
      const std::optional<size_t> culprit = hint ? position_of(hint->slot, items) : std::nullopt;
      if (hint && culprit && ++hints <= kMostHintsInARow) {
        solver_.follow(*hint);
        forget_hints(items, *culprit + 1);
        record.resize(*culprit);
      } else {
        const bool blames_outside = (hint && !culprit) || (rounds != nullptr && rounds->exhausted());
        if (++restarts > most_restarts ||
            (blames_outside && most_restarts <= kMostRestarts && restarts > kRestartsBeforeAskingOutside))
          break;
        hints = 0;
        forget_hints(items, 0);
        record.clear();
        types_.looseness = outer_looseness + restarts;
      }
      types_.values = counted[record.size()];
    }
    types_.looseness = outer_looseness;
    return value;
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
    Solver::Condition holds = [&] { return evaluate_wide(part, environment) != 0; };
    if (holds()) return true;
    if (part.op == Op::equal && part.operands[0].shape.is_number() && part.operands[1].shape.is_number()) {
      const auto excess = [&] {
        return evaluate_wide(part.operands[0], environment) - evaluate_wide(part.operands[1], environment);
      };
      holds = [excess, above = excess() > 0] { return above ? excess() <= 0 : excess() >= 0; };
    }
    solver_.refute(holds, slots_of({&part}), whole.where,
                   fmt::format("'require: {}' was never met", whole.source));
    if (const std::optional<Total> total = total_asked_by(part, environment)) types_.ask_for(*total, part);
    return false;
  }

  std::optional<Value> item(const OneOf& one_of, const Location& /*where*/) {
    // Each input favours some branches, and changes its mind now and then.
    std::vector<size_t>& urn = urns_[&one_of];
    constexpr uint64_t kSteadiness = 3000;
    if (urn.empty() || random_.one_in(kSteadiness) || types_.looseness > 0) {
      urn.clear();
      for (size_t branch = 0; branch < one_of.branches.size(); ++branch) {
        urn.insert(urn.end(), style_.values == Style::Values::uniform ? 1 : size_t{1} << random_.up_to(3),
                   branch);
      }
    }
    const size_t branch = urn[random_.below(urn.size())];
    const std::optional<Value> value = block(one_of.branches[branch], kRestartsBeforeAskingOutside, nullptr);
    if (!value) return std::nullopt;
    return Value({Value(static_cast<int64_t>(branch)), *value});
  }

  std::optional<Value> item(const Repeat& repeat, const Location& where) {
    const std::optional<int64_t> drawn =
        repeat.count ? types_.size(*repeat.count, 0, !repeat.budgets.empty())
                     : pick_size({1, open_.empty() ? kMostRoundsToEnd : kMostNestedRoundsToEnd}, style_,
                                 types_.looseness, random_);
    if (!drawn) return std::nullopt;
    Rounds rounds(repeat, where, solver_, types_, random_);
    const int64_t count = std::min(*drawn, rounds.most_affordable());
    const auto suffices = [&](int64_t number) {
      return !repeat.count || evaluate_number(repeat.count->low, solver_.environment) <= number;
    };
    const auto too_many = [&](int64_t most, const std::string& cause) {
      return solver_.refute([&] { return suffices(most); }, slots_of({&repeat.count->low}), where, cause);
    };
    if (!suffices(count)) return too_many(count, "the rounds of this repeat cannot keep to its 'sum'");

    types_.charge(count, where);
    open_.push_back(&rounds);
    std::vector<Value> result = make_rounds(repeat, count, rounds, where);
    open_.pop_back();
    if (std::ssize(result) == count || (suffices(std::ssize(result)) && (repeat.count || !result.empty()))) {
      return Value(std::move(result));
    }
    if (!repeat.count || (solver_.failure.hint && !rounds.exhausted())) return std::nullopt;
    // Fewer rounds would have done. A failure of the very first says nothing about their number.
    if (result.empty()) return std::nullopt;
    return too_many(std::ssize(result), std::string(solver_.failure.cause));
  }

  // Stops short at a round that cannot be made.
  std::vector<Value> make_rounds(const Repeat& repeat, int64_t count, Rounds& rounds, const Location& where) {
    constexpr int64_t kSample = 16;
    const Wide before = types_.values;
    std::vector<Value> result;
    for (int64_t done = 0; done < count; ++done) {
      if (done == kSample && repeat.budgets.empty() &&
          (types_.values - before) / kSample * count > Wide{4} * kMostValues) {
        throw TooLarge(where);
      }
      if (repeat.index) solver_.environment[*repeat.index] = Value(done + 1);
      rounds.begin(count - done - 1);
      std::optional<Value> round = block(repeat.body, kMostRestarts, &rounds);
      if (!round) break;
      result.push_back(std::move(*round));
    }
    return result;
  }

  const Description& description_;
  Style style_;
  Random random_;
  Solver solver_;
  TypeGenerator types_;
  Slots case_counts_;
  std::vector<Rounds*> open_;
  std::map<const OneOf*, std::vector<size_t>> urns_;
};

}  // namespace

TooLarge::TooLarge(const Location& where)
    : Unsatisfied(
          where,
          fmt::format("this makes an input of more than {} values or {}; lower the bounds, cap a total "
                      "with 'sum' or 'require', or narrow the tests with 'with'",
                      kMostValues, to_text(kLargestInput))) {}

Value draw(const Description& description, const Narrowing& narrowing, const Style& style, uint64_t seed) {
  return Generator(description, narrowing, style, seed).run();
}

std::string generate(const Description& description, const Narrowing& narrowing, const Style& style,
                     uint64_t seed) {
  constexpr int kAttempts = 20;
  for (int attempt = 1;; ++attempt) {
    std::string text = write(description.items, draw(description, narrowing, style, seed));
    if (text.size() > kLargestInput.bytes) throw TooLarge(description.items.front().where);
    try {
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
