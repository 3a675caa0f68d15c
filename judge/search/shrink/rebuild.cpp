// One walk over the input implements both index_input() and rebuild(). It visits the values in the order in
// which they are read. With an edit, it clamps each number to its new bounds and shortens each collection to
// its new size. Every bound and size depends only on earlier values, so the walk never has to solve for one.

#include "judge/search/shrink/rebuild.h"

#include <algorithm>
#include <array>
#include <set>

#include "judge/core/input/big.h"
#include "judge/core/input/likeness.h"
#include "judge/core/input/maze.h"
#include "judge/core/input/narrowing.h"
#include "judge/search/shrink/cuts.h"

namespace judge::input {
namespace {

using Axis = Dimension::Axis;

// Thrown when the edit leaves some part of the input with no possible value.
struct NoValidValue {};

// Returns whether the expression uses any name whose entry in `slots` is true.
bool mentions(const Expression& expression, const std::vector<bool>& slots) {
  if (expression.op == Expression::Op::name) return slots[expression.slot];
  return std::ranges::any_of(expression.operands,
                             [&](const Expression& operand) { return mentions(operand, slots); });
}

// Copies an input while applying an edit. Each member function takes the old value of a part and returns the
// new one. If `index_to_fill` is not null, the walk also records the leaves and dimensions that it passes.
class InputWalk {
 public:
  InputWalk(const Description& description, const Edit& edit, InputIndex* index_to_fill)
      : description_(description),
        edit_(edit),
        cut_(edit.cut),
        index_(index_to_fill),
        environment_(description.names.size()),
        nodes_(description.names.size()),
        depends_on_cut_(description.names.size()) {}

  Value block(const Block& items, const Value& record) {
    std::vector<Value> result;
    result.reserve(items.size());
    for (const Item& item : items) {
      const Value& old = record[result.size()];
      if (const auto* named = item.as<Field>()) {
        result.push_back(environment_[named->slot] = field(*named, old));
      } else if (const auto* repeated = item.as<Repeat>()) {
        result.push_back(repeat(*repeated, old));
      } else if (const auto* one_of = item.as<OneOf>()) {
        result.push_back(
            Value({old[0], block(one_of->branches[static_cast<size_t>(old[0].number())], old[1])}));
      } else {
        if (const auto* let = item.as<Let>()) environment_[let->slot] = evaluate(let->value, environment_);
        result.emplace_back();
      }
    }
    return Value(std::move(result));
  }

  Rebuilt outcome;
  // Removing vertices also removes edges, but the number of edges was read before the graph. These are the
  // values that such numbers must get in a second walk.
  std::unordered_map<const Value*, Value> new_edge_counts;

 private:
  Value field(const Field& field, const Value& old) {
    const Type& type = *field.type;
    const auto* number = type.as<Number>();
    if (number == nullptr) return typed(type, old);
    nodes_[field.slot] = &old;
    const bool is_size = description_.is_size[field.slot];
    const bool is_cut = &old == cut_.dimension.node;
    depends_on_cut_[field.slot] = is_cut || (!is_size && mentions(number->high, depends_on_cut_));
    if (is_cut) redirects_.clear();
    const Bounds bounds = bounds_of(*number, environment_);
    if (index_ != nullptr && description_.is_bound[field.slot] && old.number() > 0) {
      index_->dimensions.push_back({&old, Axis::primary, old.number(), std::max<int64_t>(0, bounds.low)});
    }
    return is_cut ? clamped(old.number() - cut_.count, bounds) : scalar(type, old, is_size);
  }

  Value typed(const Type& type, const Value& old) {
    if (type.is_scalar()) return scalar(type, old);
    if (const auto* list = type.as<Sequence>()) return sequence(*list, old);
    if (const auto* cells = type.as<Grid>()) return grid(*cells, old);
    if (type.as<BigNumber>() != nullptr) return big_number(type, old);
    if (const auto* compound = type.as<Compound>()) {
      return Value::list(compound->parts.size(),
                         [&](size_t i) { return typed(*compound->parts[i], old[i]); });
    }
    return type.as<Graph>() != nullptr ? graph(type, old) : shuffle(type, old);
  }

  static Value clamped(int64_t number, Bounds bounds) {
    if (bounds.empty()) throw NoValidValue{};
    return Value(bounds.clamp(number));
  }

  [[nodiscard]] const Value& edited(const Value& old) const {
    const auto found = edit_.values.find(&old);
    return found == edit_.values.end() ? old : found->second;
  }

  // Adjusts a number that is an index into the dimension being cut, so that it refers to the same item as
  // before. If that item is removed, the index moves to the item that it merged into, or else to a neighbour.
  int64_t follow_position(int64_t number) {
    outcome.used_base = true;
    if (!cut_.base || number < *cut_.base) return number;
    const IndexRange removed{cut_.from, cut_.count};
    int64_t position = number - *cut_.base;
    if (const auto merged = redirects_.find(position); merged != redirects_.end()) position = merged->second;
    return (removed.contains(position) ? std::max<int64_t>(0, removed.from - 1)
                                       : removed.after_removal(position)) +
           *cut_.base;
  }

  Value scalar(const Type& type, const Value& old, bool is_size = false) {
    const Value& value = edited(old);
    if (const auto* number = type.as<Number>()) {
      const Bounds bounds = bounds_of(*number, environment_);
      if (index_ != nullptr) index_->leaves.push_back({&old, &type, old.number(), bounds, is_size});
      const bool is_position =
          !is_size && &value == &old && number->decimals == 0 && mentions(number->high, depends_on_cut_);
      const int64_t target = is_position ? follow_position(value.number()) : value.number();
      if (number->pieces.empty()) return clamped(target, bounds);
      const std::vector<Bounds> pieces = pieces_of(*number, bounds, environment_);
      const auto nearest = std::ranges::min_element(
          pieces, {}, [&](Bounds piece) { return magnitude(Int128{piece.clamp(target)} - target); });
      return clamped(target, nearest == pieces.end() ? bounds : *nearest);
    }
    const std::vector<Expression>& options = type.as<Choice>()->options;
    const auto found = std::ranges::find_if(
        options, [&](const Expression& option) { return evaluate(option, environment_) == value; });
    if (index_ != nullptr) {
      const int64_t position = found - options.begin();
      const bool is_constant =
          std::ranges::all_of(options, [](const Expression& option) { return option.is_constant(); });
      index_->leaves.push_back(
          {&old, &type, position,
           is_constant ? Bounds{0, std::ssize(options) - 1} : Bounds{position, position}});
    }
    return found != options.end() ? value : evaluate(options.front(), environment_);
  }

  // A number beyond 64 bits is shortened like a string of digits. Once it fits, it is a leaf like any other.
  Value big_number(const Type& type, const Value& old) {
    const auto [low, high] = big_bounds(type, nullptr, environment_);
    if (low > high) throw NoValidValue{};
    Value value = edited(old);
    if (old.is_big()) {
      std::string digits = digits_of(old);
      const IndexRange removed = range_to_remove(old, Axis::primary, std::ssize(digits), {1, INT64_MAX});
      if (index_ != nullptr) index_->containers += digits.size();
      value = from_digits(digits.erase(static_cast<size_t>(removed.from), static_cast<size_t>(removed.count)),
                          old < Value(0));
    } else if (index_ != nullptr) {
      Bounds bounds{INT64_MIN, INT64_MAX};
      if (!low.is_big()) bounds.low = low.number();
      if (!high.is_big()) bounds.high = high.number();
      index_->leaves.push_back({&old, &type, old.number(), bounds});
    }
    return std::clamp(value, low, high);
  }

  // Returns the positions to remove from a collection of `size` items, so that its size is within `allowed`.
  IndexRange range_to_remove(const Value& node, Axis axis, int64_t size, Bounds allowed) {
    allowed = allowed.intersect({0, size});
    if (allowed.empty()) throw NoValidValue{};
    if (index_ != nullptr && allowed.span() > 0)
      index_->dimensions.push_back({&node, axis, size, allowed.low});
    const bool is_cut = &node == cut_.dimension.node && axis == cut_.dimension.axis;
    const int64_t count = size - allowed.clamp(size - (is_cut ? cut_.count : 0));
    Int128 from = size;
    if (cut_.count > 0) {
      // A list of n - 1 is taken to describe items 2 to n, and one of 2n to have two values for each.
      from = count == cut_.count ? Int128{cut_.from} + size - cut_.dimension.size
                                 : Int128{cut_.from} * std::max<int64_t>(1, count / cut_.count);
    }
    return {static_cast<int64_t>(std::clamp<Int128>(from, 0, size - count)), count};
  }

  // Sets the index variable of a list or repeat, if it has one, for the item that follows `done` others.
  void enter(std::optional<Slot> index, const Count* count, size_t done) {
    if (!index) return;
    environment_[*index] = Value(static_cast<int64_t>(done) + 1);
    depends_on_cut_[*index] = count != nullptr && mentions(count->high, depends_on_cut_);
  }

  Value repeat(const Repeat& repeat, const Value& old) {
    const IndexRange removed =
        range_to_remove(old, Axis::primary, old.size(),
                        repeat.count ? bounds_of(*repeat.count, environment_) : Bounds{0, INT64_MAX});
    std::vector<Value> iterations;
    for (int64_t position = 0; const Value& iteration : old.items()) {
      if (removed.contains(position++)) continue;
      enter(repeat.index, repeat.count ? &*repeat.count : nullptr, iterations.size());
      iterations.push_back(block(repeat.body, iteration));
    }
    if (index_ != nullptr) index_->containers += iterations.size();
    return Value(std::move(iterations));
  }

  // Treats the list as one of parents or successors. An index that referred to a removed item will then refer
  // to that item's own parent.
  void redirect_through(const Value& list) {
    outcome.used_contract = true;
    if (!cut_.base || !cut_.contract) return;
    const IndexRange removed{cut_.from, cut_.count};
    const int64_t offset = cut_.dimension.size - list.size();
    for (int64_t position = std::max(removed.from, offset);
         removed.contains(position) && position - offset < list.size(); ++position) {
      const int64_t target =
          std::max(list[static_cast<size_t>(position - offset)].number(), *cut_.base) - *cut_.base;
      const auto onward = redirects_.find(target);
      redirects_[position] = onward != redirects_.end() ? onward->second : target;
    }
  }

  Value sequence(const Sequence& sequence, const Value& old) {
    Bounds lengths = bounds_of(sequence.size, environment_);
    if (sequence.like) lengths = lengths.intersect(lengths_of(*sequence.like, environment_));
    const IndexRange removed = range_to_remove(old, Axis::primary, old.size(), lengths);
    const auto* number = sequence.element->as<Number>();
    enter(sequence.index, &sequence.size, 0);
    if (number != nullptr && removed.count > 0 && removed.count == cut_.count &&
        mentions(number->high, depends_on_cut_))
      redirect_through(old);
    std::vector<Value> items;
    std::vector<Value> unclamped;
    for (int64_t position = 0; const Value& item : old.items()) {
      if (removed.contains(position++)) continue;
      enter(sequence.index, &sequence.size, items.size());
      items.push_back(typed(*sequence.element, item));
      if (sequence.distinct) unclamped.push_back(edited(item));
    }
    if (sequence.distinct && number != nullptr && !sequence.index && removed.count > 0 &&
        std::set(items.begin(), items.end()).size() < items.size()) {
      items = std::move(unclamped);
      make_distinct(items, bounds_of(*number, environment_).high);
    }
    if (sequence.sorted) std::ranges::sort(items);
    // A copy follows the changes to its source.
    if (sequence.like && !is_alike(*sequence.like, items, environment_)) {
      Random random(0);
      make_alike(*sequence.like, items, evaluate_number(sequence.like->changes, environment_), environment_,
                 random);
    }
    if (sequence.balanced) {
      const Choice& characters = *sequence.element->as<Choice>();
      std::vector<int64_t> brackets = positions_in(characters, items);
      if (brackets.size() % 2 != 0) throw NoValidValue{};
      balance(brackets);
      for (size_t i = 0; i < items.size(); ++i)
        items[i] = characters.options[static_cast<size_t>(brackets[i])].text;
    }
    return Value(std::move(items));
  }

  // Visits one item of a shuffle. An item that the shuffle prescribes cannot change, only swap places. A
  // token counts as simpler the earlier the shuffle lists it, and any cell of the `fill` is simpler than
  // those.
  Value member(const Type& type, const Value& old) {
    const Shuffle& shuffle = *type.as<Shuffle>();
    const auto has_value = [&](const ShufflePart& part) {
      return part.last ? old.is_number() : evaluate(part.first, environment_) == old;
    };
    const auto part = std::ranges::find_if(shuffle.parts, has_value);
    if (part == shuffle.parts.end() && shuffle.fill && edited(old).is_number() == old.is_number() &&
        &edited(old) == &old) {
      return scalar(*shuffle.fill, old);
    }
    constexpr int64_t kAfterAnyCharacter = 256;
    const int64_t token_rank = part - shuffle.parts.begin() + (shuffle.fill ? kAfterAnyCharacter : 0);
    const int64_t rank = old.is_number() ? old.number() : token_rank;
    if (index_ != nullptr)
      index_->leaves.push_back({&old, shuffle.fill ? shuffle.fill.get() : &type, rank, {rank, rank}});
    return edited(old);
  }

  std::vector<Value> required_values(const Shuffle& shuffle, Int128 max_count) const {
    if (size_of(shuffle, environment_) > max_count) throw NoValidValue{};
    return values_of(shuffle, environment_);
  }

  Value shuffle(const Type& type, const Value& old) {
    std::vector<Value> items;
    for (const Value& item : old.items()) items.push_back(member(type, item));
    const std::vector<Value> wanted = required_values(*type.as<Shuffle>(), old.size());
    if (wanted.size() == items.size()) return Value(std::move(items));
    outcome.used_contract = true;
    const int64_t from =
        cut_.contract
            ? range_to_remove(old, Axis::secondary, old.size(), {std::ssize(wanted), std::ssize(wanted)}).from
            : cut_.from;
    return Value(cut_shuffle(std::move(items), wanted, from, cut_.contract));
  }

  // Opens walls until the maze has its required paths again. Removing a row or a column nearly always blocks
  // them.
  void reopen(const Grid& grid, std::vector<Value>& cells, size_t width) const {
    const auto* shuffle = grid.element->as<Shuffle>();
    const std::vector<Value> listed =
        shuffle != nullptr ? values_of(*shuffle, environment_) : std::vector<Value>();
    const std::set<Value> fixed(listed.begin(), listed.end());
    const auto open = std::ranges::find_if(
        cells, [&](const Value& cell) { return cell != grid.wall && !fixed.contains(cell); });
    if (open != cells.end()) open_paths(grid, cells, width, Value(*open));
  }

  Value grid(const Grid& grid, const Value& old) {
    const IndexRange rows =
        range_to_remove(old, Axis::primary, old.size(), bounds_of(grid.rows, environment_));
    if (old.size() == rows.count) return Value(std::vector<Value>());
    const IndexRange columns =
        range_to_remove(old, Axis::secondary, old[0].size(), bounds_of(grid.columns, environment_));
    const auto* shuffle = grid.element->as<Shuffle>();
    std::vector<Value> cells;
    const int64_t width = old[0].size() - columns.count;
    for (int64_t row = 0; const Value& line : old.items()) {
      if (rows.contains(row++)) continue;
      for (int64_t column = 0; const Value& cell : line.items()) {
        if (columns.contains(column++)) continue;
        const auto stride = static_cast<size_t>(width);
        const auto [down, across] = std::pair(cells.size() / stride, cells.size() % stride);
        if (shuffle != nullptr) {
          cells.push_back(member(*grid.element, cell));
        } else if (grid.symmetric && across < down) {
          Value mirrored = cells[across * stride + down];
          cells.push_back(std::move(mirrored));
        } else {
          cells.push_back(typed(grid.cell(down, across), cell));
        }
      }
    }
    if (shuffle != nullptr && !shuffle->fill) renumber(cells, required_values(*shuffle, std::ssize(cells)));
    if (shuffle != nullptr && shuffle->fill)
      restore_missing(cells, required_values(*shuffle, std::ssize(cells)));
    if (grid.wall && rows.count + columns.count > 0) reopen(grid, cells, static_cast<size_t>(width));
    std::vector<Value> result;
    for (auto row = cells.begin(); std::ssize(result) < old.size() - rows.count; row += width)
      result.emplace_back(std::vector<Value>(row, row + width));
    if (index_ != nullptr) index_->containers += result.size();
    return Value(std::move(result));
  }

  IndexRange vertices_to_remove(const Graph& graph, const Value& old) {
    const Bounds allowed = bounds_of(graph.vertices, environment_);
    if (!graph.edges) return range_to_remove(old, Axis::primary, old.size() + 1, allowed);
    if (mentions(graph.vertices.high, depends_on_cut_)) return {cut_.from, cut_.count};
    return {};
  }

  Value graph(const Type& type, const Value& old) {
    const Graph& graph = *type.as<Graph>();
    const IndexRange vertices = vertices_to_remove(graph, old);
    const IndexRange lines =
        graph.edges && vertices.count == 0
            ? range_to_remove(old, Axis::secondary, old.size(), bounds_of(*graph.edges, environment_))
            : IndexRange{};
    outcome.used_contract |= vertices.count > 0;
    const VertexMerge merge = merge_vertices(graph, old.items(), cut_.contract ? vertices : IndexRange{});
    redirects_.insert(merge.survivor.begin(), merge.survivor.end());
    const Bounds labels{
        graph.base,
        (graph.edges ? bounds_of(graph.vertices, environment_).high : old.size() + 1) - 1 + graph.base};

    std::vector<Value> edges;
    std::set<std::pair<int64_t, int64_t>> seen;
    for (size_t i = 0; i < old.items().size(); ++i) {
      std::array<int64_t, 2> ends{};
      for (size_t side = 0; side < 2; ++side) {
        if (index_ != nullptr)
          index_->leaves.push_back({&old[i][side], &type, old[i][side].number(), labels});
        const int64_t vertex = edited(old[i][side]).number() - graph.base;
        const auto merged = merge.survivor.find(vertex);
        ends.at(side) = merged != merge.survivor.end() ? merged->second : vertex;
      }
      const auto [from, to] = ends;
      if (lines.contains(static_cast<int64_t>(i)) || merge.contracted[i] || vertices.contains(from) ||
          vertices.contains(to))
        continue;
      // Merging vertices can create loops and repeated edges, which are dropped if the graph forbids them.
      const bool is_forbidden_loop = from == to && (graph.simple || graph.acyclic || graph.no_loops);
      const auto key = graph.directed || from <= to ? std::pair(from, to) : std::pair(to, from);
      if (vertices.count > 0 && (is_forbidden_loop || (graph.simple && !seen.insert(key).second))) continue;
      std::vector<Value> edge{Value(vertices.after_removal(from) + graph.base),
                              Value(vertices.after_removal(to) + graph.base)};
      if (graph.ordered && edge[1] < edge[0]) std::swap(edge[0], edge[1]);
      for (const auto& weight : graph.weights) edge.push_back(scalar(*weight, old[i][edge.size()]));
      edges.emplace_back(std::move(edge));
    }
    if (graph.edges && vertices.count > 0 && !graph.edges->chosen &&
        graph.edges->low.op == Expression::Op::name) {
      new_edge_counts[nodes_[graph.edges->low.slot]] = Value(std::ssize(edges));
    }
    return Value(std::move(edges));
  }

  const Description& description_;
  const Edit& edit_;
  const Cut& cut_;
  InputIndex* index_;
  Environment environment_;
  // For each slot, the address of its current value in the old input.
  std::vector<const Value*> nodes_;
  // For each slot, whether it is the number being cut, or is bounded by that number.
  std::vector<bool> depends_on_cut_;
  // Maps a removed position to the position that references to it should get.
  std::unordered_map<int64_t, int64_t> redirects_;
};

}  // namespace

Value Leaf::value_at(int64_t other_position) const {
  const auto* choice = type->as<Choice>();
  return choice == nullptr ? Value(other_position)
                           : evaluate(choice->options.at(static_cast<size_t>(other_position)), {});
}

InputIndex index_input(const Description& description, const Value& input) {
  InputIndex result;
  const Edit none;
  InputWalk(description, none, &result).block(description.items, input);
  return result;
}

Rebuilt rebuild(const Description& description, const Value& input, Edit edit) {
  for (bool first = true;; first = false) {
    InputWalk walk(description, edit, nullptr);
    try {
      walk.outcome.value = walk.block(description.items, input);
    } catch (const NoValidValue&) {
      walk.outcome.value.reset();
    } catch (const EvaluationError&) {
      walk.outcome.value.reset();
    }
    if (!first || walk.new_edge_counts.empty())
      return {std::move(walk.outcome.value), walk.outcome.used_base, walk.outcome.used_contract};
    for (const auto& [node, target] : walk.new_edge_counts) edit.values[node] = target;
  }
}

}  // namespace judge::input
