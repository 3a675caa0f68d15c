#include "judge/input/type.h"

#include <algorithm>

namespace judge::input {
namespace {

Shape deeper(Shape shape, int levels) {
  shape.depth += levels;
  return shape;
}

struct ShapeOf {
  Shape operator()(const Number& number) const { return {.decimals = number.decimals}; }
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
    return {.text = graph.weight && graph.weight->shape().text, .depth = 2};
  }
};

}  // namespace

bool Type::is_word() const {
  if (const auto* sequence = as<Sequence>()) return sequence->form == Sequence::Form::word;
  if (const auto* shuffle = as<Shuffle>()) return shuffle->joined;
  return is_scalar();
}

Shape Type::shape() const { return std::visit(ShapeOf(), form); }

Bounds bounds_of(const Count& count, const Environment& environment) {
  const int64_t low = evaluate_number(count.low, environment);
  return {low, count.chosen ? evaluate_number(count.high, environment) : low};
}

Bounds bounds_of(const Number& number, const Environment& environment) {
  return {evaluate_number(number.low, environment), evaluate_number(number.high, environment)};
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
  Wide most = n >= (graph.acyclic ? 2 : 1) ? INT64_MAX : 0;
  if (graph.simple) most = n * (n - 1) / (graph.directed && !graph.acyclic ? 1 : 2);
  if (!graph.edges || (graph.acyclic && !graph.directed)) most = n - 1;
  return {graph.connected && vertices > 0 ? vertices - 1 : 0,
          static_cast<int64_t>(std::clamp<Wide>(most, 0, INT64_MAX))};
}

}  // namespace judge::input
