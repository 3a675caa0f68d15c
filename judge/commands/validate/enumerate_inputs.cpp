// An input is a series of choices. An odometer runs through all the series, and read() has the last word on
// which of the inputs are valid.

#include "judge/commands/validate/enumerate_inputs.h"

#include <algorithm>
#include <map>
#include <set>

#include "judge/core/input/big.h"
#include "judge/core/input/read.h"
#include "judge/core/input/write.h"

namespace judge::input {
namespace {

struct TooMany {};

class Odometer {
 public:
  explicit Odometer(size_t most) : most_(most) {}

  // Once the series has run into a dead end, this makes no more choices.
  int64_t choose(Bounds bounds) {
    dead_end |= bounds.empty();
    if (dead_end) return 0;
    if (bounds.span() >= most_) throw TooMany{};
    spend(1);
    if (next_ == wheels_.size()) wheels_.push_back(bounds);
    return wheels_[next_++].low;
  }

  void spend(Int128 work) {
    if ((work_left_ -= work) < 0) throw TooMany{};
  }

  // Starts the next series. False if there is none.
  bool advance() {
    while (!wheels_.empty() && wheels_.back().span() == 0) wheels_.pop_back();
    if (wheels_.empty()) return false;
    ++wheels_.back().low;
    next_ = 0;
    dead_end = false;
    return true;
  }

  bool dead_end = false;

 private:
  size_t most_;
  std::vector<Bounds> wheels_;  // what is left of each choice
  size_t next_ = 0;
  Int128 work_left_ = 10'000'000;
};

class Builder {
 public:
  Builder(const Description& description, const Narrowing& narrowing, Odometer& odometer)
      : narrowing_(narrowing), odometer_(odometer), environment_(description.names.size()) {}

  Value block(const Block& items) {
    std::vector<Value> record;
    for (const Item& item : items) {
      if (odometer_.dead_end) break;
      if (const auto* field = item.as<Field>()) {
        record.push_back(environment_[field->slot] = typed(*field->type));
      } else if (const auto* repeat = item.as<Repeat>()) {
        if (!repeat->count) throw TooMany{};
        record.push_back(series(size(*repeat->count), repeat->index, [&] { return block(repeat->body); }));
      } else if (const auto* one_of = item.as<OneOf>()) {
        const size_t branch = one_below(one_of->branches.size());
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
  size_t one_below(size_t count) {
    return static_cast<size_t>(odometer_.choose({0, static_cast<int64_t>(count) - 1}));
  }

  [[nodiscard]] Bounds narrowed(const Type& type, Bounds declared) const {
    const NarrowedRange* narrow = narrowed_range_of(narrowing_, type);
    return narrow != nullptr ? narrow->apply(declared, environment_) : declared;
  }

  int64_t size(const Count& count, const Type* owner = nullptr) {
    const Bounds declared = bounds_of(count, environment_).intersect({0, INT64_MAX});
    return odometer_.choose(owner != nullptr ? narrowed(*owner, declared) : declared);
  }

  template <typename Make>
  Value series(int64_t count, std::optional<Slot> index, const Make& make) {
    odometer_.spend(count);
    std::vector<Value> items;
    for (int64_t position = 1; position <= count && !odometer_.dead_end; ++position) {
      if (index) environment_[*index] = Value(position);
      items.push_back(make());
    }
    return Value(std::move(items));
  }

  Value typed(const Type& type) {
    if (const auto* number = type.as<Number>())
      return Value(odometer_.choose(narrowed(type, bounds_of(*number, environment_))));
    if (const auto* choice = type.as<Choice>()) {
      const int64_t position = odometer_.choose(narrowed(type, {0, std::ssize(choice->options) - 1}));
      return evaluate(choice->options[static_cast<size_t>(position)], environment_);
    }
    if (type.as<BigNumber>() != nullptr) {
      const auto [low, high] = big_bounds(type, narrowed_range_of(narrowing_, type), environment_);
      const Value span = plus(high, negated(low));
      if (!span.is_number()) throw TooMany{};
      return plus(low, Value(odometer_.choose({0, span.number()})));
    }
    if (const auto* compound = type.as<Compound>()) {
      size_t next = 0;
      return series(std::ssize(compound->parts), std::nullopt,
                    [&] { return typed(*compound->parts[next++]); });
    }
    if (const auto* sequence = type.as<Sequence>()) return list(*sequence, size(sequence->size, &type));
    if (const auto* shuffle = type.as<Shuffle>()) return shuffled(*shuffle, size_of(*shuffle, environment_));
    return type.as<Grid>() != nullptr ? grid(*type.as<Grid>()) : graph(*type.as<Graph>());
  }

  Value list(const Sequence& sequence, int64_t count) {
    std::set<Value> earlier;
    return series(count, sequence.index, [&] {
      Value item = typed(*sequence.element);
      odometer_.dead_end |= sequence.sorted && !earlier.empty() && item < *earlier.rbegin();
      odometer_.dead_end |= !earlier.insert(item).second && sequence.distinct;
      return item;
    });
  }

  Value shuffled(const Shuffle& shuffle, Int128 cells) {
    const Int128 own = size_of(shuffle, environment_);
    odometer_.spend(std::max(own, cells));
    // No value stands for the fill.
    std::map<std::optional<Value>, Int128> left;
    for (const Value& value : values_of(shuffle, environment_)) ++left[value];
    if (shuffle.fill && cells > own) left[std::nullopt] = cells - own;
    odometer_.dead_end |= cells < own || (cells > own && !shuffle.fill);
    return series(static_cast<int64_t>(cells), std::nullopt, [&] {
      const auto taken = std::next(left.begin(), static_cast<ptrdiff_t>(one_below(left.size())));
      Value value = taken->first ? *taken->first : typed(*shuffle.fill);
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
    const auto cell = [&] {
      const auto [row, column] =
          std::pair(next / static_cast<size_t>(columns), next % static_cast<size_t>(columns));
      ++next;
      return shuffle != nullptr ? cells[next - 1] : typed(grid.cell(row, column));
    };
    return series(rows, std::nullopt, [&] { return series(columns, std::nullopt, cell); });
  }

  Value graph(const Graph& graph) {
    const int64_t vertices = size(graph.vertices);
    const int64_t edges = graph.edges ? size(*graph.edges) : vertices - 1;
    const bool simple = graph.simple || !graph.edges;
    odometer_.dead_end |= !possible_edges(graph, vertices).contains(std::max<int64_t>(edges, 0));
    std::set<std::pair<int64_t, int64_t>> earlier;
    return series(std::max<int64_t>(edges, 0), std::nullopt, [&] {
      const int64_t from = odometer_.choose({0, vertices - 1});
      const int64_t to = odometer_.choose({0, vertices - 1});
      odometer_.dead_end |= simple && (from == to || !earlier.emplace(from, to).second);
      if (!graph.directed) earlier.emplace(to, from);
      std::vector<Value> edge{Value(from + graph.base), Value(to + graph.base)};
      for (const auto& weight : graph.weights) edge.push_back(typed(*weight));
      return Value(std::move(edge));
    });
  }

  const Narrowing& narrowing_;
  Odometer& odometer_;
  Environment environment_;
};

// Adds the input of the current series, if it is valid.
void add_current(const Description& description, const Narrowing& narrowing, Odometer& odometer,
                 std::set<std::string>& inputs) {
  constexpr Int128 kWorkOfAFailure = 50;
  try {
    const Value value = Builder(description, narrowing, odometer).block(description.items);
    if (odometer.dead_end) return;
    std::string text = write(description.items, value);
    odometer.spend(static_cast<Int128>(text.size() / 4));
    read(description, text, Spacing::strict, narrowing);
    inputs.insert(std::move(text));
  } catch (const InvalidInput&) {
    odometer.spend(kWorkOfAFailure);
  } catch (const EvaluationError&) {
    odometer.spend(kWorkOfAFailure);
  }
}

}  // namespace

std::optional<std::vector<std::string>> enumerate(const Description& description, const Narrowing& narrowing,
                                                  size_t most) {
  std::set<std::string> found;
  Odometer odometer(most);
  try {
    do {
      add_current(description, narrowing, odometer, found);
      if (found.size() > most) return std::nullopt;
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
