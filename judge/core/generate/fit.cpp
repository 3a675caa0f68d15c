// Implements check_fits(), which estimates the size of the largest input from the bounds alone. Where a
// constraint might keep the input smaller than its bounds allow, the estimate stops, and the generator
// enforces the limits instead.

#include <algorithm>

#include "judge/core/generate/generate.h"

namespace judge::input {
namespace {

// Adds up the values and bytes of the input in which every size is at its maximum.
class SizeEstimate {
 public:
  SizeEstimate(const Description& description, const Narrowing& narrowing)
      : description_(description), narrowing_(narrowing), environment_(description.names.size()) {}

  // Counts a block that occurs `times` times. Returns false at the first item after which sizes cannot be
  // predicted.
  bool block(const Block& items, Int128 times) {
    return std::ranges::all_of(items, [&](const Item& item) {
      if (const auto* field = item.as<Field>()) return add(*field, times, item.where);
      const auto* repeat = item.as<Repeat>();
      if (repeat == nullptr) return item.as<OneOf>() != nullptr;
      if (!repeat->count || !repeat->sum_limits.empty() || !repeat->distinct.empty() ||
          !repeat->condition.empty() || repeat->layout)
        return false;
      if (repeat->index) environment_[*repeat->index] = Value(1);
      const Int128 iterations = times * max_of(*repeat->count);
      add(iterations, 0, item.where);
      return block(repeat->body, iterations);
    });
  }

  // The place in the description at which the total first exceeds a limit.
  std::optional<Location> excess;

 private:
  void add(Int128 values, size_t bytes_each, const Location& where) {
    values_ += values;
    bytes_ += values * static_cast<int64_t>(bytes_each);
    if (!excess && (values_ > kMaxValues || bytes_ > kMaxInputSize.bytes)) excess = where;
  }

  [[nodiscard]] Bounds narrowed(const Type& type, Bounds declared) const {
    const NarrowedRange* range = narrowed_range_of(narrowing_, type);
    return range != nullptr ? range->apply(declared, environment_) : declared;
  }

  // Returns the maximum of a size, capped just above the limit so that products cannot overflow.
  [[nodiscard]] Int128 max_of(const Count& count) const {
    return std::clamp<Int128>(bounds_of(count, environment_).high, 0, kMaxValues + 1);
  }

  bool add(const Field& field, Int128 times, const Location& where) {
    const Type& type = *field.type;
    if (const auto* number = type.as<Number>()) {
      const Bounds bounds = narrowed(type, bounds_of(*number, environment_));
      if (bounds.empty()) return false;
      environment_[field.slot] = Value(description_.is_scaled[field.slot] ? bounds.high : bounds.low);
    }
    return add(type, std::min<Int128>(times, kMaxValues + 1), where);
  }

  bool add(const Type& type, Int128 times, const Location& where) {
    if (const auto* sequence = type.as<Sequence>()) {
      if (sequence->distinct || !sequence->condition.empty() || sequence->like) return false;
      if (sequence->index) environment_[*sequence->index] = Value(1);
      const Int128 length = std::min<Int128>(max_of(sequence->size),
                                             narrowed(type, bounds_of(sequence->size, environment_)).high);
      return add(*sequence->element, std::min<Int128>(times * length, kMaxValues + 1), where);
    }
    if (const auto* grid = type.as<Grid>()) {
      if (grid->element->as<Shuffle>() != nullptr && !grid->element->as<Shuffle>()->fill) return false;
      add(times * max_of(grid->rows) * max_of(grid->columns), 1, where);
    } else if (const auto* graph = type.as<Graph>()) {
      const Bounds possible = possible_edges(*graph, bounds_of(graph->vertices, environment_).high);
      if (graph->edges && possible.intersect(bounds_of(*graph->edges, environment_)).empty()) return false;
      const Int128 edges =
          graph->edges ? std::min<Int128>(max_of(*graph->edges), possible.high) : possible.high;
      // An edge counts as its two ends, its weights, and the list that holds them.
      add(times * edges * static_cast<int64_t>(3 + graph->weights.size()), 1, where);
    } else if (const auto* shuffle = type.as<Shuffle>()) {
      add(times * size_of(*shuffle, environment_), 1, where);
    } else if (const auto* number = type.as<Number>()) {
      add(times, text_of(Value(narrowed(type, bounds_of(*number, environment_)).high)).size(), where);
    } else {
      add(times, 1, where);
    }
    return true;
  }

  const Description& description_;
  const Narrowing& narrowing_;
  Environment environment_;
  Int128 values_ = 0;
  Int128 bytes_ = 0;
};

}  // namespace

void check_fits(const Description& description, const Narrowing& narrowing) {
  SizeEstimate estimate(description, narrowing);
  try {
    estimate.block(description.items, 1);
  } catch (const EvaluationError&) {
    // The estimate stops at a bound that cannot be evaluated, but the items before that bound still count.
  }
  if (estimate.excess) throw InputTooLarge(*estimate.excess);
}

}  // namespace judge::input
