#include "judge/core/input/type.h"

#include <algorithm>

namespace judge::input {
namespace {

Shape deeper(Shape shape, int levels) {
  shape.depth += levels;
  return shape;
}

struct ShapeOf {
  Shape operator()(const Number& number) const { return {.decimals = number.decimals}; }
  Shape operator()(const BigNumber& /*number*/) const { return {.big = true}; }
  Shape operator()(const Compound& compound) const {
    return {.text = std::ranges::any_of(compound.parts, [](const auto& part) { return part->shape().text; }),
            .depth = 1};
  }
  Shape operator()(const Choice& choice) const {
    return {.text = std::ranges::any_of(choice.options,
                                        [](const Expression& option) { return option.shape.text; })};
  }
  Shape operator()(const Sequence& sequence) const { return deeper(sequence.element->shape(), 1); }
  Shape operator()(const Shuffle& shuffle) const {
    const bool text =
        std::ranges::any_of(shuffle.parts, [](const Part& part) { return part.first.shape.text; });
    return {.text = text || (shuffle.fill && shuffle.fill->shape().text), .depth = 1};
  }
  Shape operator()(const Grid& grid) const {
    return deeper(grid.element->shape(), grid.element->as<Shuffle>() != nullptr ? 1 : 2);
  }
  Shape operator()(const Graph& graph) const {
    const auto is_text = [](const auto& weight) { return weight->shape().text; };
    return {.text = std::ranges::any_of(graph.weights, is_text), .depth = 2};
  }
};

}  // namespace

bool Type::is_word() const {
  if (const auto* sequence = as<Sequence>()) return sequence->form == Sequence::Form::word;
  if (const auto* shuffle = as<Shuffle>()) return shuffle->joined;
  return !spans_lines();
}

Shape Type::shape() const { return std::visit(ShapeOf(), form); }

Bounds bounds_of(const Count& count, const Environment& environment) {
  const int64_t low = evaluate_number(count.low, environment);
  return {low, count.chosen ? evaluate_number(count.high, environment) : low};
}

std::vector<Bounds> pieces_of(const Number& number, Bounds bounds, const Environment& environment) {
  std::vector<Bounds> all;
  all.reserve(number.pieces.size());
  for (const Number& piece : number.pieces) all.push_back(bounds_of(piece, environment).within(bounds));
  if (all.empty()) all.push_back(bounds);
  std::ranges::sort(all, {}, &Bounds::low);
  std::vector<Bounds> merged;
  for (const Bounds piece : all) {
    if (piece.empty()) continue;
    if (merged.empty() || piece.low > merged.back().high) merged.push_back(piece);
    merged.back().high = std::max(merged.back().high, piece.high);
  }
  return merged;
}

std::vector<int64_t> positions_in(const Choice& characters, std::span<const Value> letters) {
  std::vector<int64_t> positions;
  positions.reserve(letters.size());
  for (const Value& letter : letters)
    positions.push_back(std::ranges::find(characters.options, letter, &Expression::text) -
                        characters.options.begin());
  return positions;
}

void balance(std::span<int64_t> brackets) {
  std::vector<int64_t> open;
  for (size_t left = brackets.size(); int64_t & bracket : brackets) {
    if (open.empty() || (bracket % 2 == 0 && open.size() < left)) {
      open.push_back(bracket -= bracket % 2);
    } else {
      bracket = open.back() + 1;
      open.pop_back();
    }
    --left;
  }
}

Wide size_of(const Part& part, const Environment& environment) {
  if (part.count) return evaluate_number(*part.count, environment);
  if (!part.last) return 1;
  const Wide last = evaluate_number(*part.last, environment);
  return std::max<Wide>(0, last - evaluate_number(part.first, environment) + 1);
}

Wide size_of(const Shuffle& shuffle, const Environment& environment) {
  Wide total = 0;
  for (const Part& part : shuffle.parts) total += std::max<Wide>(0, size_of(part, environment));
  return total;
}

std::vector<Value> values_of(const Shuffle& shuffle, const Environment& environment) {
  std::vector<Value> values;
  values.reserve(static_cast<size_t>(size_of(shuffle, environment)));
  for (const Part& part : shuffle.parts) {
    const Value first = evaluate(part.first, environment);
    const auto size = static_cast<int64_t>(size_of(part, environment));
    for (int64_t i = 0; i < size; ++i) values.push_back(part.last ? Value(first.number() + i) : first);
  }
  return values;
}

Bounds possible_edges(const Graph& graph, int64_t vertices) {
  const Wide n = vertices;
  Wide most = n >= (graph.acyclic || graph.no_loops ? 2 : 1) ? INT64_MAX : 0;
  if (graph.simple) most = n * (n - 1) / (graph.directed && !graph.acyclic ? 1 : 2);
  if (graph.simple && graph.bipartite) most = n * n / 4;
  if (!graph.edges || (graph.acyclic && !graph.directed)) most = n - 1;
  return {graph.strong && vertices > 1         ? vertices
          : graph.is_spanned() && vertices > 0 ? vertices - 1
                                               : 0,
          static_cast<int64_t>(std::clamp<Wide>(most, 0, INT64_MAX))};
}

}  // namespace judge::input
