// One walk over an input serves both purposes: with no edit it takes the survey. With one, each number is
// fitted to its new bounds and each collection to its new size, so that counts never have to be solved for.

#include "judge/search/shrink/rebuild.h"

#include <algorithm>
#include <array>
#include <set>

#include "judge/core/input/big.h"
#include "judge/core/input/maze.h"
#include "judge/core/input/narrowing.h"
#include "judge/search/shrink/cuts.h"

namespace judge::input {
namespace {

// The edit leaves some part with no possible value.
struct Unfit {};

bool mentions(const Expression& expression, const std::vector<bool>& slots) {
  if (expression.op == Expression::Op::name) return slots[expression.slot];
  return std::ranges::any_of(expression.operands,
                             [&](const Expression& operand) { return mentions(operand, slots); });
}

class Walk {
 public:
  Walk(const Description& description, const Edit& edit, InputIndex* survey)
      : description_(description),
        edit_(edit),
        cut_(edit.cut),
        survey_(survey),
        environment_(description.names.size()),
        nodes_(description.names.size()),
        follows_axis_(description.names.size()) {}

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
  // Numbers of edges that have to be what a graph was left with.
  std::unordered_map<const Value*, Value> wishes;

 private:
  Value field(const Field& field, const Value& old) {
    const Type& type = *field.type;
    const auto* number = type.as<Number>();
    if (number == nullptr) return typed(type, old);
    nodes_[field.slot] = &old;
    const bool is_size = description_.is_size[field.slot];
    const bool is_axis = &old == cut_.dimension.node;
    follows_axis_[field.slot] = is_axis || (!is_size && mentions(number->high, follows_axis_));
    if (is_axis) redirects_.clear();
    const Bounds bounds = bounds_of(*number, environment_);
    if (survey_ != nullptr && description_.is_bound[field.slot] && old.number() > 0) {
      survey_->dimensions.push_back({&old, false, old.number(), std::max<int64_t>(0, bounds.low)});
    }
    return is_axis ? fitted(old.number() - cut_.count, bounds) : scalar(type, old, is_size);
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

  static Value fitted(int64_t number, Bounds bounds) {
    if (bounds.empty()) throw Unfit{};
    return Value(bounds.clamp(number));
  }

  [[nodiscard]] const Value& edited(const Value& old) const {
    const auto found = edit_.values.find(&old);
    return found == edit_.values.end() ? old : found->second;
  }

  // Where a position on the axis is after the cut. One that is cut out goes to what it merged into, or a
  // neighbour.
  int64_t followed(int64_t number) {
    outcome.used_base = true;
    if (!cut_.base || number < *cut_.base) return number;
    const IndexRange gap{cut_.from, cut_.count};
    int64_t position = number - *cut_.base;
    if (const auto merged = redirects_.find(position); merged != redirects_.end()) position = merged->second;
    return (gap.contains(position) ? std::max<int64_t>(0, gap.from - 1) : gap.closed(position)) + *cut_.base;
  }

  Value scalar(const Type& type, const Value& old, bool is_size = false) {
    const Value& value = edited(old);
    if (const auto* number = type.as<Number>()) {
      const Bounds bounds = bounds_of(*number, environment_);
      if (survey_ != nullptr) survey_->leaves.push_back({&old, &type, old.number(), bounds, is_size});
      const bool points =
          !is_size && &value == &old && number->decimals == 0 && mentions(number->high, follows_axis_);
      const int64_t wish = points ? followed(value.number()) : value.number();
      if (number->pieces.empty()) return fitted(wish, bounds);
      const std::vector<Bounds> pieces = pieces_of(*number, bounds, environment_);
      const auto nearest = std::ranges::min_element(
          pieces, {}, [&](Bounds piece) { return magnitude(Int128{piece.clamp(wish)} - wish); });
      return fitted(wish, nearest == pieces.end() ? bounds : *nearest);
    }
    const std::vector<Expression>& options = type.as<Choice>()->options;
    const auto found = std::ranges::find_if(
        options, [&](const Expression& option) { return evaluate(option, environment_) == value; });
    if (survey_ != nullptr) {
      const int64_t position = found - options.begin();
      const bool free =
          std::ranges::all_of(options, [](const Expression& option) { return option.is_constant(); });
      survey_->leaves.push_back(
          {&old, &type, position, free ? Bounds{0, std::ssize(options) - 1} : Bounds{position, position}});
    }
    return found != options.end() ? value : evaluate(options.front(), environment_);
  }

  // It loses digits until it fits 64 bits, and is then lowered like any number.
  Value big_number(const Type& type, const Value& old) {
    const auto [low, high] = big_bounds(type, nullptr, environment_);
    if (low > high) throw Unfit{};
    Value value = edited(old);
    if (old.is_big()) {
      std::string digits = digits_of(old);
      const IndexRange gap = gap_for(old, false, std::ssize(digits), {1, INT64_MAX});
      if (survey_ != nullptr) survey_->containers += digits.size();
      value = from_digits(digits.erase(static_cast<size_t>(gap.from), static_cast<size_t>(gap.count)),
                          old < Value(0));
    } else if (survey_ != nullptr) {
      const Bounds bounds{low.is_big() ? INT64_MIN : low.number(), high.is_big() ? INT64_MAX : high.number()};
      survey_->leaves.push_back({&old, &type, old.number(), bounds});
    }
    return std::clamp(value, low, high);
  }

  // The positions to take out of a collection of `size` for it to have a size that is `allowed`.
  IndexRange gap_for(const Value& node, bool columns, int64_t size, Bounds allowed) {
    allowed = allowed.intersect({0, size});
    if (allowed.empty()) throw Unfit{};
    if (survey_ != nullptr && allowed.span() > 0)
      survey_->dimensions.push_back({&node, columns, size, allowed.low});
    const bool is_axis = &node == cut_.dimension.node && columns == cut_.dimension.columns;
    const int64_t count = size - allowed.clamp(size - (is_axis ? cut_.count : 0));
    Int128 from = size;
    if (cut_.count > 0) {
      // A list of n - 1 is taken to describe items 2 to n, and one of 2n to have two values for each.
      from = count == cut_.count ? Int128{cut_.from} + size - cut_.dimension.size
                                 : Int128{cut_.from} * std::max<int64_t>(1, count / cut_.count);
    }
    return {static_cast<int64_t>(std::clamp<Int128>(from, 0, size - count)), count};
  }

  void enter(std::optional<Slot> index, const Count* count, size_t done) {
    if (!index) return;
    environment_[*index] = Value(static_cast<int64_t>(done) + 1);
    follows_axis_[*index] = count != nullptr && mentions(count->high, follows_axis_);
  }

  Value repeat(const Repeat& repeat, const Value& old) {
    const IndexRange gap = gap_for(
        old, false, old.size(), repeat.count ? bounds_of(*repeat.count, environment_) : Bounds{0, INT64_MAX});
    std::vector<Value> rounds;
    for (int64_t position = 0; const Value& round : old.items()) {
      if (gap.contains(position++)) continue;
      enter(repeat.index, repeat.count ? &*repeat.count : nullptr, rounds.size());
      rounds.push_back(block(repeat.body, round));
    }
    if (survey_ != nullptr) survey_->containers += rounds.size();
    return Value(std::move(rounds));
  }

  // In a list of parents or successors, what pointed at a removed item gets what that one pointed at.
  void redirect_through(const Value& list) {
    outcome.used_contract = true;
    if (!cut_.base || !cut_.contract) return;
    const IndexRange gap{cut_.from, cut_.count};
    const int64_t offset = cut_.dimension.size - list.size();
    for (int64_t position = std::max(gap.from, offset);
         gap.contains(position) && position - offset < list.size(); ++position) {
      const int64_t target =
          std::max(list[static_cast<size_t>(position - offset)].number(), *cut_.base) - *cut_.base;
      const auto onward = redirects_.find(target);
      redirects_[position] = onward != redirects_.end() ? onward->second : target;
    }
  }

  Value sequence(const Sequence& sequence, const Value& old) {
    const IndexRange gap = gap_for(old, false, old.size(), bounds_of(sequence.size, environment_));
    const auto* number = sequence.element->as<Number>();
    enter(sequence.index, &sequence.size, 0);
    if (number != nullptr && gap.count > 0 && gap.count == cut_.count &&
        mentions(number->high, follows_axis_))
      redirect_through(old);
    std::vector<Value> items;
    std::vector<Value> unfitted;
    for (int64_t position = 0; const Value& item : old.items()) {
      if (gap.contains(position++)) continue;
      enter(sequence.index, &sequence.size, items.size());
      items.push_back(typed(*sequence.element, item));
      if (sequence.distinct) unfitted.push_back(edited(item));
    }
    if (sequence.distinct && number != nullptr && !sequence.index && gap.count > 0 &&
        std::set(items.begin(), items.end()).size() < items.size()) {
      items = std::move(unfitted);
      make_distinct(items, bounds_of(*number, environment_).high);
    }
    if (sequence.sorted) std::ranges::sort(items);
    if (sequence.balanced) {
      const Choice& characters = *sequence.element->as<Choice>();
      std::vector<int64_t> brackets = positions_in(characters, items);
      if (brackets.size() % 2 != 0) throw Unfit{};
      balance(brackets);
      for (size_t i = 0; i < items.size(); ++i)
        items[i] = characters.options[static_cast<size_t>(brackets[i])].text;
    }
    return Value(std::move(items));
  }

  // A value that a shuffle fixes can only trade places. It ranks by where the shuffle lists it.
  Value member(const Type& type, const Value& old) {
    const Shuffle& shuffle = *type.as<Shuffle>();
    const auto lists_it = [&](const ShufflePart& part) {
      return part.last ? old.is_number() : evaluate(part.first, environment_) == old;
    };
    const auto part = std::ranges::find_if(shuffle.parts, lists_it);
    if (part == shuffle.parts.end() && shuffle.fill && edited(old).is_number() == old.is_number() &&
        &edited(old) == &old) {
      return scalar(*shuffle.fill, old);
    }
    const int64_t rank =
        old.is_number() ? old.number() : part - shuffle.parts.begin() + (shuffle.fill ? 256 : 0);
    if (survey_ != nullptr)
      survey_->leaves.push_back({&old, shuffle.fill ? shuffle.fill.get() : &type, rank, {rank, rank}});
    return edited(old);
  }

  std::vector<Value> wanted_by(const Shuffle& shuffle, Int128 most) const {
    if (size_of(shuffle, environment_) > most) throw Unfit{};
    return values_of(shuffle, environment_);
  }

  Value shuffle(const Type& type, const Value& old) {
    std::vector<Value> items;
    for (const Value& item : old.items()) items.push_back(member(type, item));
    const std::vector<Value> wanted = wanted_by(*type.as<Shuffle>(), old.size());
    if (wanted.size() == items.size()) return Value(std::move(items));
    outcome.used_contract = true;
    const int64_t from = cut_.contract
                             ? gap_for(old, true, old.size(), {std::ssize(wanted), std::ssize(wanted)}).from
                             : cut_.from;
    return Value(cut_shuffle(std::move(items), wanted, from, cut_.contract));
  }

  // A cut through a maze would otherwise nearly always block it.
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
    const IndexRange rows = gap_for(old, false, old.size(), bounds_of(grid.rows, environment_));
    if (old.size() == rows.count) return Value(std::vector<Value>());
    const IndexRange columns = gap_for(old, true, old[0].size(), bounds_of(grid.columns, environment_));
    const auto* shuffle = grid.element->as<Shuffle>();
    std::vector<Value> cells;
    const int64_t width = old[0].size() - columns.count;
    for (int64_t row = 0; const Value& line : old.items()) {
      if (rows.contains(row++)) continue;
      for (int64_t column = 0; const Value& cell : line.items()) {
        if (columns.contains(column++)) continue;
        const auto stride = static_cast<size_t>(width);
        const auto [down, across] = std::pair(cells.size() / stride, cells.size() % stride);
        cells.push_back(shuffle != nullptr                ? member(*grid.element, cell)
                        : grid.symmetric && across < down ? Value(cells[across * stride + down])
                                                          : typed(grid.cell(down, across), cell));
      }
    }
    if (shuffle != nullptr && !shuffle->fill) renumber(cells, wanted_by(*shuffle, std::ssize(cells)));
    if (shuffle != nullptr && shuffle->fill) restore_missing(cells, wanted_by(*shuffle, std::ssize(cells)));
    if (grid.wall && rows.count + columns.count > 0) reopen(grid, cells, static_cast<size_t>(width));
    std::vector<Value> result;
    for (auto row = cells.begin(); std::ssize(result) < old.size() - rows.count; row += width)
      result.emplace_back(std::vector<Value>(row, row + width));
    if (survey_ != nullptr) survey_->containers += result.size();
    return Value(std::move(result));
  }

  // The vertices that a graph loses.
  IndexRange vertex_gap(const Graph& graph, const Value& old) {
    const Bounds allowed = bounds_of(graph.vertices, environment_);
    if (!graph.edges) return gap_for(old, false, old.size() + 1, allowed);
    if (mentions(graph.vertices.high, follows_axis_)) return {cut_.from, cut_.count};
    return {};
  }

  Value graph(const Type& type, const Value& old) {
    const Graph& graph = *type.as<Graph>();
    const IndexRange vertices = vertex_gap(graph, old);
    const IndexRange lines = graph.edges && vertices.count == 0
                                 ? gap_for(old, true, old.size(), bounds_of(*graph.edges, environment_))
                                 : IndexRange{};
    outcome.used_contract |= vertices.count > 0;
    const Merging merging = merge_vertices(graph, old.items(), cut_.contract ? vertices : IndexRange{});
    redirects_.insert(merging.survivor.begin(), merging.survivor.end());
    const Bounds labels{
        graph.base,
        (graph.edges ? bounds_of(graph.vertices, environment_).high : old.size() + 1) - 1 + graph.base};

    std::vector<Value> edges;
    std::set<std::pair<int64_t, int64_t>> seen;
    for (size_t i = 0; i < old.items().size(); ++i) {
      std::array<int64_t, 2> ends{};
      for (size_t side = 0; side < 2; ++side) {
        if (survey_ != nullptr)
          survey_->leaves.push_back({&old[i][side], &type, old[i][side].number(), labels});
        const int64_t vertex = edited(old[i][side]).number() - graph.base;
        const auto merged = merging.survivor.find(vertex);
        ends.at(side) = merged != merging.survivor.end() ? merged->second : vertex;
      }
      const auto [from, to] = ends;
      if (lines.contains(static_cast<int64_t>(i)) || merging.contracted[i] || vertices.contains(from) ||
          vertices.contains(to))
        continue;
      const bool reversed = !graph.directed && to < from;
      if (vertices.count > 0 &&
          (((graph.simple || graph.acyclic || graph.no_loops) && from == to) ||
           (graph.simple && !seen.emplace(reversed ? to : from, reversed ? from : to).second)))
        continue;
      std::vector<Value> edge{Value(vertices.closed(from) + graph.base),
                              Value(vertices.closed(to) + graph.base)};
      if (graph.ordered && edge[1] < edge[0]) std::swap(edge[0], edge[1]);
      for (const auto& weight : graph.weights) edge.push_back(scalar(*weight, old[i][edge.size()]));
      edges.emplace_back(std::move(edge));
    }
    if (graph.edges && vertices.count > 0 && !graph.edges->chosen &&
        graph.edges->low.op == Expression::Op::name) {
      wishes[nodes_[graph.edges->low.slot]] = Value(std::ssize(edges));
    }
    return Value(std::move(edges));
  }

  const Description& description_;
  const Edit& edit_;
  const Cut& cut_;
  InputIndex* survey_;
  Environment environment_;
  std::vector<const Value*> nodes_;  // where each slot's current value is in the old input
  std::vector<bool> follows_axis_;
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
  Walk(description, none, &result).block(description.items, input);
  return result;
}

Rebuilt rebuild(const Description& description, const Value& input, Edit edit) {
  for (bool first = true;; first = false) {
    Walk walk(description, edit, nullptr);
    try {
      walk.outcome.value = walk.block(description.items, input);
    } catch (const Unfit&) {
      walk.outcome.value.reset();
    } catch (const EvaluationError&) {
      walk.outcome.value.reset();
    }
    auto& [value, used_base, used_contract] = walk.outcome;
    if (!first || walk.wishes.empty()) return {std::move(value), used_base, used_contract};
    for (const auto& [node, wish] : walk.wishes) edit.values[node] = wish;
  }
}

}  // namespace judge::input
