#include "judge/core/input/type.h"

#include <algorithm>

#include "judge/core/support/text.h"

namespace judge::input {
namespace {

StaticType deeper(StaticType static_type, int levels) {
  static_type.depth += levels;
  return static_type;
}

// A visitor of Type::form that returns the static type of the form's values.
struct StaticTypeOf {
  StaticType operator()(const Number& number) const { return {.decimals = number.decimals}; }
  StaticType operator()(const BigNumber& /*number*/) const { return {.big = true}; }
  StaticType operator()(const Compound& compound) const {
    return {.text = std::ranges::any_of(compound.parts,
                                        [](const auto& part) { return part->static_type().text; }),
            .depth = 1};
  }
  StaticType operator()(const Choice& choice) const {
    return {.text = std::ranges::any_of(choice.options,
                                        [](const Expression& option) { return option.static_type.text; })};
  }
  StaticType operator()(const Sequence& sequence) const { return deeper(sequence.element->static_type(), 1); }
  StaticType operator()(const Shuffle& shuffle) const {
    const bool text = std::ranges::any_of(
        shuffle.parts, [](const ShufflePart& part) { return part.first.static_type.text; });
    return {.text = text || (shuffle.fill && shuffle.fill->static_type().text), .depth = 1};
  }
  StaticType operator()(const Grid& grid) const {
    return deeper(grid.element->static_type(), grid.element->as<Shuffle>() != nullptr ? 1 : 2);
  }
  StaticType operator()(const Graph& graph) const {
    const auto is_text = [](const auto& weight) { return weight->static_type().text; };
    return {.text = std::ranges::any_of(graph.weights, is_text),
            .depth = 2,
            .graph = true,
            .directed = graph.directed};
  }
};

}  // namespace

bool Type::is_word() const {
  if (const auto* sequence = as<Sequence>()) return sequence->form == Sequence::Form::word;
  if (const auto* shuffle = as<Shuffle>()) return shuffle->joined;
  return !spans_lines();
}

StaticType Type::static_type() const { return std::visit(StaticTypeOf(), form); }

Bounds bounds_of(const Count& count, const Environment& environment) {
  const int64_t low = evaluate_number(count.low, environment);
  return {low, count.chosen ? evaluate_number(count.high, environment) : low};
}

std::string decimals_phrase(const Number& number) {
  if (number.optional_decimals == 0) return pluralize(static_cast<size_t>(number.decimals), "decimal");
  return std::to_string(number.min_decimals()) + " to " + std::to_string(number.decimals) + " decimals";
}

std::vector<Bounds> pieces_of(const Number& number, Bounds bounds, const Environment& environment) {
  std::vector<Bounds> all;
  all.reserve(number.pieces.size());
  for (const Number& piece : number.pieces) all.push_back(bounds_of(piece, environment).intersect(bounds));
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
  size_t remaining = brackets.size();
  for (int64_t& bracket : brackets) {
    // An opening bracket can stay only if enough positions remain to close everything that is open.
    const bool may_open = bracket % 2 == 0 && open.size() < remaining;
    if (open.empty() || may_open) {
      bracket -= bracket % 2;
      open.push_back(bracket);
    } else {
      bracket = open.back() + 1;
      open.pop_back();
    }
    --remaining;
  }
}

Int128 size_of(const ShufflePart& part, const Environment& environment) {
  if (part.count) return evaluate_number(*part.count, environment);
  if (!part.last) return 1;
  const Int128 last = evaluate_number(*part.last, environment);
  return std::max<Int128>(0, last - evaluate_number(part.first, environment) + 1);
}

Int128 size_of(const Shuffle& shuffle, const Environment& environment) {
  Int128 total = 0;
  for (const ShufflePart& part : shuffle.parts) total += std::max<Int128>(0, size_of(part, environment));
  return total;
}

std::vector<Value> values_of(const Shuffle& shuffle, const Environment& environment) {
  std::vector<Value> values;
  values.reserve(static_cast<size_t>(size_of(shuffle, environment)));
  for (const ShufflePart& part : shuffle.parts) {
    const Value first = evaluate(part.first, environment);
    const auto size = static_cast<int64_t>(size_of(part, environment));
    for (int64_t i = 0; i < size; ++i) values.push_back(part.last ? Value(first.number() + i) : first);
  }
  return values;
}

Bounds possible_edges(const Graph& graph, int64_t vertices) {
  int64_t min_edges = 0;
  if (graph.is_spanned() && vertices > 0) min_edges = vertices - 1;
  if (graph.strong && vertices > 1) min_edges = vertices;

  // If edges may repeat, there is no maximum once there are enough vertices for one edge.
  const Int128 n = vertices;
  const int vertices_for_an_edge = graph.acyclic || graph.no_loops ? 2 : 1;
  Int128 max_edges = n >= vertices_for_an_edge ? INT64_MAX : 0;
  if (graph.simple) max_edges = n * (n - 1) / (graph.directed && !graph.acyclic ? 1 : 2);
  if (graph.simple && graph.bipartite) max_edges = n * n / 4;
  if (!graph.edges || (graph.acyclic && !graph.directed)) max_edges = n - 1;
  return {min_edges, static_cast<int64_t>(std::clamp<Int128>(max_edges, 0, INT64_MAX))};
}

}  // namespace judge::input
