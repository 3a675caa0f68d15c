// The generator's outer loop: it walks the blocks of a description, draws their values in order, and
// backtracks when a constraint fails. generate.h describes the whole design.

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

// The generator gives up on a block after kMaxWork units of work, where a unit is one value drawn. Work done
// before the block's first failure does not count, up to kMaxWorkPerValue for each value of the input. Work
// is counted, not timed, so that every machine gives up at the same point.
constexpr Int128 kMaxWork = 30'000'000;
constexpr Int128 kMaxWorkPerValue = 500;
constexpr Int128 kWorkPerFailure = 100;
// A block restarts after following this many of the solver's hints without success.
constexpr int kMaxHintsInARow = 8;
// The maximum number of restarts of one iteration of a repeat. The top-level block is limited only by work.
constexpr int kMaxRestarts = 1000;
constexpr int kUnlimitedRestarts = INT32_MAX;
// A nested block restarts only this often if the cause of its failure seems to lie in a block around it.
constexpr int kRestartsBeforeEscalating = 3;
// The maximum number of iterations of a `repeat: eof`, which has no bound in the description.
constexpr int64_t kMaxEofIterations = 1000;
constexpr int64_t kMaxNestedEofIterations = 10;

// Maps each slot that gives a number of test cases, meaning the count of a repeat that has a sum limit, to
// that repeat.
using CaseCounts = std::map<Slot, const Repeat*>;

void add_case_counts(const Block& block, CaseCounts& counts) {
  for (const Item& item : block) {
    const auto* repeat = item.as<Repeat>();
    if (repeat == nullptr) continue;
    if (repeat->count && !repeat->sum_limits.empty()) {
      for (const Slot slot : slots_of({&repeat->count->high})) counts.emplace(slot, repeat);
    }
    add_case_counts(repeat->body, counts);
  }
}

// Returns the index of the block's field with this slot, or nothing if the field is not directly in the
// block.
std::optional<size_t> position_of(Slot slot, const Block& block) {
  for (size_t i = 0; i < block.size(); ++i) {
    if (block[i].as<Field>() != nullptr && block[i].as<Field>()->slot == slot) return i;
  }
  return std::nullopt;
}

// Returns the slots in which the solver may look for a way to meet a condition. Changing a number that comes
// before a graph would change that graph too, so the solver can tell nothing about those.
Slots slots_to_vary(const Expression& condition) {
  Slots slots = slots_of({&condition});
  const std::function<void(const Expression&)> drop_up_to_graphs = [&](const Expression& part) {
    if (part.op == Op::name && part.static_type.graph)
      slots.erase(slots.begin(), slots.upper_bound(part.slot));
    std::ranges::for_each(part.operands, drop_up_to_graphs);
  };
  if (condition.uses({Op::degree, Op::edge, Op::path})) drop_up_to_graphs(condition);
  return slots;
}

// Generates one input. A method that returns false or nothing has recorded the reason in `solver_.failure`.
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
        types_(description, narrowing, style.generation, *distribution_, solver_, random_, *this, writer_) {
    add_case_counts(description.items, case_counts_);
  }

  std::string run(std::vector<ShapeChoice>* shapes_used) {
    if (!block(description_.items, kUnlimitedRestarts, nullptr))
      throw GenerationError(solver_.failure.where, "no input could be generated: " + solver_.failure.cause);
    const auto* second = dynamic_cast<const SecondGeneration*>(distribution_.get());
    if (second != nullptr && shapes_used != nullptr) *shapes_used = second->shapes_used();
    return std::move(writer_.text);
  }

 private:
  // These overrides implement RepeatContext, mostly by asking the planner of the innermost repeat.
  Bounds restrict_bounds(Slot slot, Bounds bounds) override {
    if (style_.full_cases && case_counts_.contains(slot))
      bounds.high = bounds.clamp(count_full_iterations(*case_counts_.at(slot), types_, solver_.environment));
    return planners_.empty() ? bounds : planners_.back()->restrict_bounds(slot, bounds);
  }
  std::optional<int64_t> max_list_sum(Slot slot) override {
    return planners_.empty() ? std::nullopt : planners_.back()->max_list_sum(slot);
  }
  std::optional<int64_t> nearest_unused(Slot slot, Bounds bounds, int64_t preferred) override {
    return planners_.empty() ? preferred : planners_.back()->nearest_unused(slot, bounds, preferred);
  }
  [[nodiscard]] SizeKind size_kind(Slot slot) const override {
    return case_counts_.contains(slot) ? SizeKind::case_count : SizeKind::ordinary;
  }
  [[nodiscard]] const ItemHistory* history() const override {
    return planners_.empty() ? nullptr : &planners_.back()->history();
  }

  // Clears the solver's hints for the block's fields from index `from` onward.
  void forget_hints(const Block& items, size_t from) {
    for (size_t i = from; i < items.size(); ++i) {
      if (const auto* field = items[i].as<Field>()) solver_.forget_hint(field->slot);
    }
  }

  // Saves the state before an item is drawn, so that go_back_to() can restore it.
  void save_checkpoint() {
    checkpoints_.push_back({types_.values, writer_.text.size()});
    for (const Slot slot : description_.variables) saved_variables_.push_back(solver_.environment[slot]);
  }

  // Removes the checkpoints from index `from` onward, without restoring anything.
  void drop_checkpoints(size_t from) {
    checkpoints_.erase(checkpoints_.begin() + static_cast<ptrdiff_t>(from), checkpoints_.end());
    if (!saved_variables_.empty()) saved_variables_.resize(from * description_.variables.size());
  }

  // Undoes the item whose checkpoint has the index `place`, and all later items.
  void go_back_to(size_t place) {
    if (place >= checkpoints_.size()) return;
    types_.values = checkpoints_[place].values;
    writer_.text.resize(checkpoints_[place].text_length);
    for (size_t next = place * description_.variables.size(); const Slot slot : description_.variables)
      solver_.environment[slot] = saved_variables_[next++];
    drop_checkpoints(place);
  }

  // Draws the items of the block that are not drawn yet. The block's items start at index `base` of
  // `checkpoints_`. If the block is an iteration of a repeat, `planner` must accept it too.
  bool finish(const Block& items, size_t base, RepeatPlanner* planner) {
    for (size_t index = checkpoints_.size() - base; index < items.size(); ++index) {
      const Item& next = items[index];
      save_checkpoint();
      if (!std::visit([&](const auto& form) { return item(form, next.where); }, next.form)) return false;
    }
    return planner == nullptr || planner->accepts_anything() ||
           planner->accept(std::string_view(writer_.text).substr(checkpoints_[base].text_length));
  }

  // Generates a block, and retries until its constraints hold. After a failure it redraws from the field that
  // the solver's hint names, or else restarts the block with a higher relaxation. `planner` is null unless
  // the block is an iteration of a repeat.
  bool block(const Block& items, int max_restarts, RepeatPlanner* planner) {
    const size_t base = checkpoints_.size();
    if (solver_.has_followed_hints()) forget_hints(items, 0);
    if (!finish(items, base, planner)) return retry(items, base, max_restarts, planner);
    drop_checkpoints(base);
    return true;
  }

  // Goes on with a block whose first attempt has failed.
  bool retry(const Block& items, size_t base, int max_restarts, RepeatPlanner* planner) {
    int& relaxation = distribution_->relaxation;
    const int outer_relaxation = relaxation;
    const Int128 work_at_first_failure = types_.work;
    int restarts = 0;
    int hints = 0;
    bool is_done = false;
    for (; !is_done; is_done = finish(items, base, planner)) {
      types_.work += kWorkPerFailure;
      ++failures_;
      const Int128 exempt_work = std::min(work_at_first_failure, types_.values * kMaxWorkPerValue);
      if (types_.work - exempt_work > kMaxWork) break;

      const std::optional<ConstraintSolver::Hint> hint = solver_.failure.hint;
      const std::optional<size_t> culprit = hint ? position_of(hint->slot, items) : std::nullopt;
      if (culprit && hints < kMaxHintsInARow) {
        ++hints;
        solver_.follow(*hint);
        forget_hints(items, *culprit + 1);
        go_back_to(base + *culprit);
        continue;
      }

      ++restarts;
      const bool cause_is_outside = (hint && !culprit) || (planner != nullptr && planner->exhausted());
      const bool is_nested = max_restarts != kUnlimitedRestarts;
      if (restarts > max_restarts || (cause_is_outside && is_nested && restarts > kRestartsBeforeEscalating))
        break;
      hints = 0;
      forget_hints(items, 0);
      go_back_to(base);
      relaxation = outer_relaxation + restarts;
    }
    // The values of a block that failed stay counted until an enclosing block backtracks.
    const Int128 value_count = types_.values;
    if (is_done) {
      drop_checkpoints(base);
    } else {
      go_back_to(base);
    }
    types_.values = value_count;
    relaxation = outer_relaxation;
    return is_done;
  }

  bool item(const Let& let, const Location& /*where*/) {
    solver_.environment[let.slot] = evaluate(let.value, solver_.environment);
    return true;
  }

  bool item(const Field& field, const Location& /*where*/) {
    std::optional<Value> value = types_.field(field);
    if (!value) return false;
    writer_.field(field, *value);
    solver_.environment[field.slot] = std::move(*value);
    return true;
  }

  bool item(const Require& require, const Location& /*where*/) {
    return satisfied(require.condition, require.condition);
  }

  // Returns whether `part` of the `require` condition `whole` holds, and records a violation if not. It
  // splits the condition at each `and`, since the solver can only bisect simple parts.
  bool satisfied(const Expression& part, const Expression& whole) {
    const Environment& environment = solver_.environment;
    if (part.op == Op::logical_and)
      return satisfied(part.operands[0], whole) && satisfied(part.operands[1], whole);
    ConstraintSolver::Condition holds = [&] { return evaluate_int128(part, environment) != 0; };
    if (holds()) return true;
    // Bisection would step over the single point at which an equality holds. Instead, give the solver the
    // inequality that becomes true where the two sides cross.
    if (part.op == Op::equal && part.operands[0].static_type.is_number() &&
        part.operands[1].static_type.is_number()) {
      const auto difference = [&] {
        return evaluate_int128(part.operands[0], environment) -
               evaluate_int128(part.operands[1], environment);
      };
      holds = [difference, above = difference() > 0] {
        return above ? difference() <= 0 : difference() >= 0;
      };
    }
    solver_.record_violation(holds, slots_to_vary(part), whole.where,
                             fmt::format("'require: {}' was never met", whole.source));
    if (const std::optional<ListTotal> total = total_asked_by(part, environment))
      types_.hint_list_total(*total, part);
    return false;
  }

  // Returns whether the current `let` variables rule out a branch of a `one_of`, whatever is drawn in it.
  // That is so if a `require` already fails, if has() looks into an empty bag, or if a number has no possible
  // value, as with `int(1, max(s))` when s is empty.
  bool is_ruled_out(const Block& branch) try {
    if (description_.variables.empty()) return false;
    const Slot first_slot = branch.front().as<Field>()->slot;
    // The slots below the branch's first slot already have their values.
    const auto is_known = [&](const Slots& slots) { return slots.empty() || *slots.rbegin() < first_slot; };
    for (const Item& item : branch) {
      const Number* number = item.as<Field>() != nullptr ? item.as<Field>()->type->as<Number>() : nullptr;
      if (item.as<Let>() != nullptr) break;
      if (number != nullptr && is_known(slots_of({&number->low, &number->high})) &&
          bounds_of(*number, solver_.environment).empty())
        return true;
      if (item.as<Require>() == nullptr) continue;
      for (const Expression* part : item.as<Require>()->condition.conjuncts()) {
        const Expression& tested = part->op == Op::has ? part->operands[0] : *part;
        if (!is_known(slots_of({&tested}))) continue;
        const Value answer = evaluate(tested, solver_.environment);
        if (answer.is_list() ? answer.size() == 0 : answer == Value(0)) return true;
      }
    }
    return false;
  } catch (const EvaluationError&) {
    return true;
  }

  bool item(const OneOf& one_of, const Location& /*where*/) {
    // Take the branch that the distribution chooses, or else the next branch that is not ruled out.
    size_t branch = distribution_->branch(one_of);
    for (size_t tried = 1; tried < one_of.branches.size() && is_ruled_out(one_of.branches[branch]); ++tried)
      branch = (branch + 1) % one_of.branches.size();
    return block(one_of.branches[branch], kRestartsBeforeEscalating, nullptr);
  }

  // Draws the number of iterations of a repeat, before its sum limits and layout are taken into account.
  std::optional<int64_t> iteration_count(const Repeat& repeat) {
    // The distribution keys its choices by slot. A repeat has no slot, so it borrows that of its first field.
    const auto first =
        std::ranges::find_if(repeat.body, [](const Item& item) { return item.as<Field>() != nullptr; });
    if (first != repeat.body.end()) distribution_->slot = first->as<Field>()->slot;
    const int64_t min_count = repeat.layout && repeat.layout->is_polygon() ? 3 : 0;
    if (repeat.count && repeat.sum_limits.empty()) return types_.size(*repeat.count, min_count);
    if (repeat.count) {
      const std::optional<int64_t> count = types_.size(*repeat.count, min_count, SizeKind::case_count);
      if (!count || !repeat.count->chosen || !style_.full_cases) return count;
      const Bounds allowed{std::max(min_count, bounds_of(*repeat.count, solver_.environment).low), *count};
      return allowed.clamp(count_full_iterations(repeat, types_, solver_.environment));
    }
    const int64_t max_count = planners_.empty() ? kMaxEofIterations : kMaxNestedEofIterations;
    return pick_size({std::max<int64_t>(1, min_count), max_count}, style_, distribution_->relaxation,
                     random_);
  }

  // Generates a repeat. If fewer iterations are possible than its count requires, the failure asks the solver
  // for a smaller count.
  bool item(const Repeat& repeat, const Location& where) {
    const std::optional<int64_t> drawn = iteration_count(repeat);
    if (!drawn) return false;
    RepeatPlanner planner(repeat, where, solver_, types_, *distribution_, random_);
    int64_t count = std::min(*drawn, planner.max_iterations());
    // Returns whether this many iterations are enough for the repeat's count.
    const auto suffices = [&](int64_t number) {
      return !repeat.count || evaluate_number(repeat.count->low, solver_.environment) <= number;
    };
    const auto too_many = [&](int64_t max_count, const std::string& cause) {
      solver_.record_violation([&] { return suffices(max_count); }, slots_of({&repeat.count->low}), where,
                               cause);
      return false;
    };
    if (!suffices(count))
      return too_many(count, "this repeat has too many iterations to stay within its 'sum'");

    types_.count_values(count, where);
    count = planner.plan(count, distribution_->relaxation > 0);
    if (!suffices(count))
      return too_many(count, "the bounds have no room for this many figures of the 'layout'");
    planners_.push_back(&planner);
    distribution_->active_repeats.push_back({++repeats_begun_, count});
    const int64_t made = make_iterations(repeat, count, planner, where);
    distribution_->active_repeats.pop_back();
    planners_.pop_back();
    // Fewer iterations than were planned are acceptable if the input does not state their number.
    if (made == count || (suffices(made) && (repeat.count || made > 0))) {
      writer_.end_repeat(repeat);
      return planner.meet_layout();
    }
    // If the failed iteration left a useful hint, pass that failure on as it is.
    if (!repeat.count || (solver_.failure.hint && !planner.exhausted())) return false;
    // The planned figures may be at fault rather than their number, so fail without a hint. The next attempt
    // plans evenly spaced figures of the largest size.
    if (repeat.layout && distribution_->relaxation == 0) {
      solver_.failure.hint.reset();
      return false;
    }
    // A smaller count would have succeeded, unless the very first iteration failed.
    if (made == 0) return false;
    return too_many(made, std::string(solver_.failure.cause));
  }

  // Generates `count` iterations. If an iteration cannot be generated, it stops there. Returns how many it
  // made.
  int64_t make_iterations(const Repeat& repeat, int64_t count, RepeatPlanner& planner,
                          const Location& where) {
    constexpr int64_t kSampleIterations = 16;
    constexpr int64_t kMaxFailures = 2000;
    const Int128 before = types_.values;
    const int64_t earlier_failures = failures_;
    const int outer_relaxation = distribution_->relaxation;
    // Generation 1 abandons a style only if the repeat has a `where` or the description has variables,
    // because its draws for other repeats must not change.
    const bool may_relax =
        style_.generation > 1 || !repeat.condition.empty() || !description_.variables.empty();
    writer_.reserve(static_cast<size_t>(count));
    int64_t done = 0;
    for (; done < count; ++done) {
      distribution_->active_repeats.back().done = done;
      // Extrapolate from the first few iterations, to reject a hopelessly large input before generating it.
      if (done == kSampleIterations && repeat.sum_limits.empty() &&
          (types_.values - before) / kSampleIterations * count > Int128{4} * kMaxValues) {
        throw InputTooLarge(where);
      }
      // If the style fails in iteration after iteration, use fallback draws for the rest of the repeat.
      if (may_relax && failures_ - earlier_failures > kMaxFailures + done / 8)
        distribution_->relaxation = std::max(1, outer_relaxation);
      if (repeat.index) solver_.environment[*repeat.index] = Value(done + 1);
      planner.begin(count - done - 1);
      if (!block(repeat.body, kMaxRestarts, &planner)) break;
    }
    distribution_->relaxation = outer_relaxation;
    return done;
  }

  const Description& description_;
  const Style& style_;
  Random random_;
  std::unique_ptr<Distribution> distribution_;
  ConstraintSolver solver_;
  Writer writer_;
  TypeGenerator types_;
  CaseCounts case_counts_;
  // The planners of the repeats being generated, from the outermost to the innermost.
  std::vector<RepeatPlanner*> planners_;
  uint64_t repeats_begun_ = 0;
  int64_t failures_ = 0;
  // A stack with the state before each item that has been begun in all unfinished blocks.
  struct Checkpoint {
    Int128 values = 0;
    size_t text_length = 0;
  };
  std::vector<Checkpoint> checkpoints_;
  // For each checkpoint in turn, the value of every `let` variable.
  std::vector<Value> saved_variables_;
};

}  // namespace

InputTooLarge::InputTooLarge(const Location& where)
    : GenerationError(
          where,
          fmt::format("this makes an input of more than {} values or {}; lower the bounds, limit a total "
                      "with 'sum' or 'require', or narrow the tests with 'with'",
                      kMaxValues, to_text(kMaxInputSize))) {}

std::string generate(const Description& description, const Narrowing& narrowing, const Style& style,
                     uint64_t seed, std::vector<ShapeChoice>* shapes_used) {
  constexpr int kAttempts = 20;
  // Reading an input back costs more than generating it, so a long input is only read back if the description
  // is ambiguous.
  constexpr size_t kMaxReadBackLength = 1 << 16;
  // An input that does not read back is discarded, and generated again from another seed.
  for (int attempt = 1;; ++attempt) {
    std::string text = Generator(description, narrowing, style, seed).run(shapes_used);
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
