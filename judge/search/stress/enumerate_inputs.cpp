// Lists every input that a description allows, for problems small enough to be tested exhaustively.
//
// Building an input takes a sequence of choices: a length, a number, a branch of a one_of. The range of each
// choice may depend on the earlier ones, so the sequences form a tree. Builder makes one input and asks an
// Odometer for each choice. The odometer replays the previous sequence with its last unfinished choice
// increased by one, and starts any later choice at its minimum. Running Builder repeatedly therefore visits
// every leaf of the tree, in depth-first order.
//
// Builder does not have to enforce every rule. Each input that it builds is written out and parsed by read(),
// which rejects the invalid ones, and a set removes duplicates. Builder only has to be able to produce every
// valid input. It marks a sequence as a dead end where that is easy to see, to save work.
//
// To support a new type, add a case to Builder::build_value() that takes all its choices from the odometer.

#include "judge/search/stress/enumerate_inputs.h"

#include <algorithm>
#include <map>
#include <set>

#include "judge/core/generate/distribution.h"
#include "judge/core/generate/test_cases.h"
#include "judge/core/input/big.h"
#include "judge/core/input/read.h"
#include "judge/core/input/write.h"

namespace judge::input {
namespace {

// Thrown when the inputs are too many, or too much work, to list.
struct TooMany {};

// Steps through all sequences of choices, as an odometer steps through numbers: the last choice changes
// fastest.
class Odometer {
 public:
  Odometer(size_t max_inputs, uint64_t width)
      : max_inputs_(max_inputs), width_(width), work_left_(is_complete() ? 10'000'000 : 300'000) {}

  // Returns whether every choice takes all its values.
  [[nodiscard]] bool is_complete() const { return width_ == UINT64_MAX; }

  // Makes a choice like choose(), but only among as many values near zero as the width allows.
  int64_t choose_near_zero(Bounds bounds) {
    if (is_complete() || bounds.empty()) return choose(bounds);
    const bool has_both_signs = bounds.low < 0 && bounds.high > 0;
    return choose(around_zero(bounds, has_both_signs ? width_ / 2 : width_ - 1));
  }

  // Returns the next choice of the current sequence. After a dead end, it returns 0 and records no more
  // choices.
  int64_t choose(Bounds bounds) {
    dead_end |= bounds.empty();
    if (dead_end) return 0;
    if (bounds.span() >= max_inputs_) throw TooMany{};
    spend(1);
    if (next_ == wheels_.size()) wheels_.push_back(bounds);
    return wheels_[next_++].low;
  }

  // Counts work against a fixed total, and throws TooMany once that total is used up.
  void spend(Int128 work) {
    work_left_ -= work;
    if (work_left_ < 0) throw TooMany{};
  }

  // Moves on to the next sequence of choices. Returns false if there is none.
  bool advance() {
    while (!wheels_.empty() && wheels_.back().span() == 0) wheels_.pop_back();
    if (wheels_.empty()) return false;
    ++wheels_.back().low;
    next_ = 0;
    dead_end = false;
    return true;
  }

  // Whether the current sequence of choices cannot lead to a valid input.
  bool dead_end = false;

 private:
  size_t max_inputs_;
  uint64_t width_;
  // For each choice, the values that have not been finished yet. The lowest is the current value.
  std::vector<Bounds> wheels_;
  size_t next_ = 0;
  Int128 work_left_;
};

// Builds the one input that the odometer's current sequence of choices stands for.
class Builder {
 public:
  Builder(const Description& description, const Narrowing& narrowing, Odometer& odometer)
      : narrowing_(narrowing),
        odometer_(odometer),
        environment_(description.names.size()),
        single_case_(odometer.is_complete() ? std::nullopt : case_count_slot(description)) {}

  Value block(const Block& items) {
    std::vector<Value> record;
    for (const Item& item : items) {
      if (odometer_.dead_end) break;
      if (const auto* field = item.as<Field>()) {
        const auto* number = field->type->as<Number>();
        environment_[field->slot] =
            field->slot == single_case_ && number != nullptr
                ? Value(std::max<int64_t>(1, narrowed(*field->type, bounds_of(*number, environment_)).low))
                : build_value(*field->type);
        record.push_back(environment_[field->slot]);
      } else if (const auto* repeat = item.as<Repeat>()) {
        const int64_t count =
            repeat->count ? size(*repeat->count) : odometer_.choose_near_zero({1, INT64_MAX});
        record.push_back(build_list(count, repeat->index, [&] { return block(repeat->body); }));
      } else if (const auto* one_of = item.as<OneOf>()) {
        const size_t branch = choose_index(one_of->branches.size());
        record.push_back(Value({Value(static_cast<int64_t>(branch)), block(one_of->branches[branch])}));
      } else if (const auto* let = item.as<Let>()) {
        environment_[let->slot] = evaluate(let->value, environment_);
        record.emplace_back();
      } else {
        odometer_.dead_end = evaluate_int128(item.as<Require>()->condition, environment_) == 0;
        record.emplace_back();
      }
    }
    return Value(std::move(record));
  }

 private:
  size_t choose_index(size_t count) {
    return static_cast<size_t>(odometer_.choose({0, static_cast<int64_t>(count) - 1}));
  }

  [[nodiscard]] Bounds narrowed(const Type& type, Bounds declared) const {
    const NarrowedRange* range = narrowed_range_of(narrowing_, type);
    return range != nullptr ? range->apply(declared, environment_) : declared;
  }

  int64_t size(const Count& count, const Type* owner = nullptr) {
    const Bounds declared = bounds_of(count, environment_).intersect({0, INT64_MAX});
    return odometer_.choose_near_zero(owner != nullptr ? narrowed(*owner, declared) : declared);
  }

  // Returns a list of `count` values from `make`. If there is an index variable, it counts from 1.
  template <typename Make>
  Value build_list(int64_t count, std::optional<Slot> index, const Make& make) {
    odometer_.spend(count);
    std::vector<Value> items;
    for (int64_t position = 1; position <= count && !odometer_.dead_end; ++position) {
      if (index) environment_[*index] = Value(position);
      items.push_back(make());
    }
    return Value(std::move(items));
  }

  Value build_value(const Type& type) {
    if (const auto* number = type.as<Number>())
      return Value(odometer_.choose_near_zero(narrowed(type, bounds_of(*number, environment_))));
    if (const auto* choice = type.as<Choice>()) {
      const int64_t position =
          odometer_.choose_near_zero(narrowed(type, {0, std::ssize(choice->options) - 1}));
      return evaluate(choice->options[static_cast<size_t>(position)], environment_);
    }
    if (type.as<BigNumber>() != nullptr) {
      const auto [low, high] = big_bounds(type, narrowed_range_of(narrowing_, type), environment_);
      const Value span = plus(high, negated(low));
      return plus(low, Value(odometer_.choose_near_zero({0, span.is_number() ? span.number() : INT64_MAX})));
    }
    if (const auto* compound = type.as<Compound>()) {
      size_t next = 0;
      return build_list(std::ssize(compound->parts), std::nullopt,
                        [&] { return build_value(*compound->parts[next++]); });
    }
    if (const auto* sequence = type.as<Sequence>()) return list(*sequence, size(sequence->size, &type));
    if (const auto* shuffle = type.as<Shuffle>()) return shuffled(*shuffle, size_of(*shuffle, environment_));
    return type.as<Grid>() != nullptr ? grid(*type.as<Grid>()) : graph(*type.as<Graph>());
  }

  Value list(const Sequence& sequence, int64_t count) {
    std::set<Value> earlier;
    return build_list(count, sequence.index, [&] {
      Value item = build_value(*sequence.element);
      odometer_.dead_end |= sequence.sorted && !earlier.empty() && item < *earlier.rbegin();
      odometer_.dead_end |= !earlier.insert(item).second && sequence.distinct;
      return item;
    });
  }

  // Fills `cells` positions with the shuffle's values in some order, and any spare positions with its fill.
  Value shuffled(const Shuffle& shuffle, Int128 cells) {
    const Int128 value_count = size_of(shuffle, environment_);
    odometer_.spend(std::max(value_count, cells));
    // This counts how many copies of each value are left to place. The key std::nullopt stands for the fill.
    std::map<std::optional<Value>, Int128> left;
    for (const Value& value : values_of(shuffle, environment_)) ++left[value];
    if (shuffle.fill && cells > value_count) left[std::nullopt] = cells - value_count;
    odometer_.dead_end |= cells < value_count || (cells > value_count && !shuffle.fill);
    return build_list(static_cast<int64_t>(cells), std::nullopt, [&] {
      const auto taken = std::next(left.begin(), static_cast<ptrdiff_t>(choose_index(left.size())));
      Value value = taken->first ? *taken->first : build_value(*shuffle.fill);
      if (--taken->second == 0) left.erase(taken);
      return value;
    });
  }

  Value grid(const Grid& grid) {
    const int64_t rows = size(grid.rows);
    const int64_t columns = size(grid.columns);
    const auto* shuffle = grid.element->as<Shuffle>();
    const Value cells = shuffle != nullptr ? shuffled(*shuffle, Int128{rows} * columns) : Value();
    size_t next = 0;
    const auto cell = [&]() -> Value {
      const size_t index = next++;
      if (shuffle != nullptr) return cells[index];
      return build_value(
          grid.cell(index / static_cast<size_t>(columns), index % static_cast<size_t>(columns)));
    };
    return build_list(rows, std::nullopt, [&] { return build_list(columns, std::nullopt, cell); });
  }

  Value graph(const Graph& graph) {
    const int64_t vertices = size(graph.vertices);
    const int64_t edges = graph.edges ? size(*graph.edges) : vertices - 1;
    const bool simple = graph.simple || !graph.edges;
    odometer_.dead_end |= !possible_edges(graph, vertices).contains(std::max<int64_t>(edges, 0));
    std::set<std::pair<int64_t, int64_t>> earlier;
    return build_list(std::max<int64_t>(edges, 0), std::nullopt, [&] {
      const int64_t from = odometer_.choose({0, vertices - 1});
      const int64_t to = odometer_.choose({0, vertices - 1});
      odometer_.dead_end |= simple && (from == to || !earlier.emplace(from, to).second);
      if (!graph.directed) earlier.emplace(to, from);
      std::vector<Value> edge{Value(from + graph.base), Value(to + graph.base)};
      for (const auto& weight : graph.weights) edge.push_back(build_value(*weight));
      return Value(std::move(edge));
    });
  }

  const Narrowing& narrowing_;
  Odometer& odometer_;
  Environment environment_;
  // The slot of the number of cases, if that is to be kept at its minimum.
  std::optional<Slot> single_case_;
};

// Builds the input for the odometer's current sequence of choices, and adds it to `inputs` if it is valid.
void add_current(const Description& description, const Narrowing& narrowing, Odometer& odometer,
                 std::set<std::string>& inputs) {
  constexpr Int128 kWorkPerInvalidInput = 50;
  try {
    const Value value = Builder(description, narrowing, odometer).block(description.items);
    if (odometer.dead_end) return;
    std::string text = write(description.items, value);
    odometer.spend(static_cast<Int128>(text.size() / 4));
    read(description, text, Spacing::strict, narrowing);
    inputs.insert(std::move(text));
  } catch (const InvalidInput&) {
    odometer.spend(kWorkPerInvalidInput);
  } catch (const EvaluationError&) {
    odometer.spend(kWorkPerInvalidInput);
  }
}

}  // namespace

std::optional<std::vector<std::string>> enumerate(const Description& description, const Narrowing& narrowing,
                                                  size_t max_inputs, uint64_t width) {
  std::set<std::string> found;
  Odometer odometer(max_inputs, width);
  try {
    do {
      add_current(description, narrowing, odometer, found);
      if (found.size() > max_inputs) return std::nullopt;
    } while (odometer.advance());
  } catch (const TooMany&) {
    return std::nullopt;
  }
  std::vector<std::string> inputs(found.begin(), found.end());
  std::ranges::stable_sort(inputs,
                           [](const std::string& a, const std::string& b) { return a.size() < b.size(); });
  return inputs;
}

}  // namespace judge::input
