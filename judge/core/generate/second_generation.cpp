#include "judge/core/generate/second_generation.h"

#include <algorithm>
#include <bit>

#include "judge/core/generate/graph_shapes.h"
#include "judge/core/generate/order_shapes.h"
#include "judge/core/generate/spelling.h"
#include "judge/core/generate/test_cases.h"
#include "judge/core/input/number_theory.h"
#include "judge/core/support/text.h"

namespace judge::input {
namespace {

// A size shape returns a size for a test of the largest kind. The caller clamps the result to the bounds.
using SizeShape = Int128 (*)(Bounds, uint64_t salt);

Int128 largest_size(Bounds bounds, uint64_t /*salt*/) { return bounds.high; }
Int128 smallest_size(Bounds bounds, uint64_t /*salt*/) { return bounds.low; }
Int128 root_size(Bounds bounds, uint64_t /*salt*/) { return square_root(std::max<int64_t>(0, bounds.high)); }

const ShapeMenu<SizeShape> kSizes{
    "size",
    {{"largest", largest_size},
     {"smallest", smallest_size},
     {"half", [](Bounds bounds, uint64_t) { return Int128{bounds.high / 2}; }},
     {"root", root_size},
     // The size is a power of two, at most a quarter of the maximum.
     {"round",
      [](Bounds bounds, uint64_t) {
        return Int128{std::bit_floor(static_cast<uint64_t>(std::max<int64_t>(1, bounds.high / 4)))};
      }},
     {"tiny", [](Bounds bounds, uint64_t salt) { return Int128{bounds.low} + 1 + salt % 4; }},
     // The size is within 1 of the largest power of two that fits. Just past a power of two, a structure such
     // as a segment tree doubles in size.
     {"power-of-two", [](Bounds bounds, uint64_t salt) {
        return Int128{std::bit_floor(static_cast<uint64_t>(std::max<int64_t>(1, bounds.high)))} +
               pick_by_salt(salt, {-1, 0, 1, 1});
      }}}};
// The shapes for the number of test cases that share a sum limit.
const ShapeMenu<SizeShape> kCases{"cases",
                                  {{"one", smallest_size}, {"many", largest_size}, {"some", root_size}}};

// How the branches of a `one_of` are spread over the iterations of a repeat: uniformly, nearly always the
// first or the last, in one phase each, in rotation, or with random weights.
enum Branching { even, first, last, phases, alternate, uneven };
const ShapeMenu<int> kBranches{"branches",
                               {{"even", even},
                                {"first", first},
                                {"last", last},
                                {"phases", phases},
                                {"alternate", alternate},
                                {"uneven", uneven}}};

// How the first weight of each edge is drawn: with a number shape, as the graph's shape suggests, all equal,
// or rising or falling along the list of edges.
enum class Weights { numbers, shaped, constant, rising, falling };
const ShapeMenu<Weights> kWeights{"weights",
                                  {{"numbers", Weights::numbers},
                                   {"shaped", Weights::shaped},
                                   {"constant", Weights::constant},
                                   {"rising", Weights::rising},
                                   {"falling", Weights::falling}}};

// Returns whether the style asks for every value to be at its lower bound, or at its upper bound.
bool asks_for_extremes(const Style& style) {
  return style.values == Style::Values::lowest || style.values == Style::Values::highest;
}

// Returns how many sizes one test case has. The number of cases under a sum limit is not counted.
size_t count_sizes(const Description& description) {
  size_t count = 0;
  for (Slot slot = 0; slot < description.types.size(); ++slot) {
    const Sequence* sequence = description.types[slot] ? description.types[slot]->as<Sequence>() : nullptr;
    if (description.is_scaled[slot] || (sequence != nullptr && sequence->size.chosen)) ++count;
  }
  const auto shares_a_sum = [](const Item& item) {
    return item.as<Repeat>() != nullptr && !item.as<Repeat>()->sum_limits.empty();
  };
  return count > 0 && std::ranges::any_of(description.items, shares_a_sum) ? count - 1 : count;
}

// Returns the number shapes under the category name "parameter", so that a style can choose differently for
// single numbers and for series.
const ShapeMenu<NumberShape>& parameter_shapes() {
  static const ShapeMenu<NumberShape> menu("parameter", number_shapes());
  return menu;
}

}  // namespace

SecondGeneration::SecondGeneration(const Description& description, const Style& style, Random& random)
    : description_(description),
      style_(style),
      random_(random),
      fallback_(description, style_, random, *this),
      chooser_(description, style_, random.next()),
      salt_(random.next()),
      roles_(roles_in(description)),
      series_(description.names.size()),
      pins_(description.names.size()) {
  for (Slot each = 0; each < pins_.size(); ++each) {
    if (const auto pin = style.pins.find(description.names[each].text); pin != style.pins.end())
      pins_[each] = pin->second;
  }
  if (const std::optional<Slot> count = case_count_slot(description); count && style.case_count > 0)
    pins_[*count] = style.case_count;
  // A choice such as "root|largest" makes some sizes small so that others stand out. With only one size it
  // would just make the test small, so it is dropped.
  const auto size = style_.choices.find("size");
  if (size != style_.choices.end() && contains(size->second, "|") && count_sizes(description) < 2)
    style_.choices.erase(size);
}

// A pinned value is drawn all the same, so that its pin does not change the draws after it.
int64_t SecondGeneration::size(Bounds bounds, SizeKind kind) {
  return pinned(shaped_size(bounds, kind), bounds);
}
int64_t SecondGeneration::scalar(Bounds bounds) { return pinned(shaped_scalar(bounds), bounds); }

int64_t SecondGeneration::shaped_size(Bounds bounds, SizeKind kind) {
  // Size shapes apply only to the largest tests, and are given up after this many restarts.
  constexpr int kRelaxationThreshold = 3;
  if (style_.sizes != Style::Sizes::largest || relaxation >= kRelaxationThreshold)
    return fallback_.size(bounds, kind);
  // When a size is redrawn in the same iteration, it keeps its earlier value as far as the new bounds allow.
  // Otherwise a shape such as "half" would shrink it again after every hint.
  Series& state = series_[slot];
  const ActiveRepeat repeat = active_repeats.empty() ? ActiveRepeat() : active_repeats.back();
  const uint64_t iteration_id = combine(repeat.serial, static_cast<uint64_t>(repeat.done));
  if (state.size && state.size->first == iteration_id && description_.is_scaled[slot])
    return bounds.clamp(state.size->second);
  // Scale the upper bound down by the style's reach, so that `hack` can try a shape cheaply before it grows
  // it. The span is halved for the calculation, so that it fits in a signed number.
  const Bounds half_span{0, static_cast<int64_t>(bounds.span() / 2)};
  bounds.high = bounds.at(within_reach(half_span, style_.reach).span() * 2 + bounds.span() % 2);
  const std::string_view default_cases = style_.few_cases ? "one" : "";
  const ChosenShape<SizeShape> chosen = kind == SizeKind::case_count
                                            ? chooser_.choose(kCases, slot, default_cases)
                                            : chooser_.choose(kSizes, slot, "largest");
  const auto size =
      static_cast<int64_t>(std::clamp<Int128>(chosen.function(bounds, chosen.salt), bounds.low, bounds.high));
  if (chosen.function != largest_size) state.size = {iteration_id, size};
  return size;
}

void SecondGeneration::remember(int64_t number) {
  constexpr size_t kMaxRemembered = 1 << 13;
  // When the sample is full, drop every second number, so that some numbers of each earlier list remain.
  if (earlier_.size() == kMaxRemembered) {
    for (size_t i = 0; i < kMaxRemembered / 2; ++i) earlier_[i] = earlier_[2 * i];
    earlier_.resize(kMaxRemembered / 2);
  }
  earlier_.push_back(number);
}

Picker SecondGeneration::series(const ShapeMenu<NumberShape>& menu, int64_t count) {
  // A long series in a costly shape computes this many numbers, and then draws the rest from among them.
  constexpr size_t kPoolSize = 300;
  // Numbers from a range this small repeat by chance, so they are not remembered for the shape "related".
  constexpr uint64_t kMaxAlphabetSpan = 100;
  std::string_view default_shape;
  if (style_.values == Style::Values::lowest) default_shape = "lowest";
  if (style_.values == Style::Values::highest) default_shape = "highest";
  const ChosenShape<NumberShape> chosen = chooser_.choose(menu, slot, default_shape);
  const bool uses_pool = count > static_cast<int64_t>(kPoolSize) && is_costly(chosen.name);
  const NumberDraw before_first{{}, -1, count, chosen.salt, random_, {}, style_.constants, salt_};
  return [this, shape = chosen.function, uses_pool, draw = before_first,
          pool = SortKeys()](Bounds bounds) mutable {
    draw.bounds = styled_range(bounds, style_);
    draw.earlier = earlier_;
    if (++draw.position == draw.count && draw.count > 0) draw.position = 0;
    if (pool.size() == kPoolSize) return draw.fit(pool[random_.below(kPoolSize)]);
    const int64_t number = draw.fit(shape(draw));
    if (uses_pool) pool.push_back(number);
    if (bounds.span() > kMaxAlphabetSpan) remember(number);
    return number;
  };
}

Picker SecondGeneration::parents(int64_t count, RootAt root) {
  return [this, count, root, tree = chooser_.choose(tree_shapes(), slot)](Bounds bounds) {
    // A parent's bounds hold one value for each earlier vertex, so their width tells which vertex this is.
    const auto vertex = static_cast<int64_t>(std::min<uint64_t>(bounds.span(), INT32_MAX)) + 1;
    const int64_t parent = tree.function(vertex, count + 1, tree.salt, random_);
    return root == RootAt::high ? bounds.high - parent : bounds.low + parent;
  };
}

void SecondGeneration::start(Series& state, const NumberRole& role) {
  const ActiveRepeat& repeat = active_repeats.back();
  state = {.repeat_serial = repeat.serial};
  if (role.kind == NumberRole::Kind::position && role.rank == 0)
    state.query = chooser_.choose(query_shapes(), slot, asks_for_extremes(style_) ? "numbers" : "");
  state.follows_tree = state.query.function != nullptr && state.query.name != "uniform";
  if (state.follows_tree && compute_tree_order_) tree_order_ = std::exchange(compute_tree_order_, nullptr)();
  if (role.kind == NumberRole::Kind::coordinate && role.rank == 0)
    state.point = chooser_.choose(point_shapes(), slot);
  if (role.kind == NumberRole::Kind::parent) state.picker = parents(repeat.count, RootAt::low);
}

int64_t SecondGeneration::position(Bounds bounds, const NumberRole& role, Series& leader) {
  // If the number ranges over the vertices of a tree with shuffled labels, treat it as an index into
  // `tree_order_`. A wide range then becomes a pair of distant vertices.
  const bool in_tree = bounds.span() + 1 == tree_order_.size() && role.rank < 2 && leader.follows_tree;
  const NumberDraw draw{bounds, active_repeats.back().done, active_repeats.back().count, leader.query.salt,
                        random_};
  // Query shapes draw the lower end first. If the upper end comes first, mirror the numbers within their
  // bounds.
  const auto mirrored = [&](Int128 number) {
    return role.reversed ? Int128{bounds.low} + bounds.high - number : number;
  };
  const std::optional<int64_t> first_end =
      role.rank == 0 ? std::nullopt : std::optional(draw.fit(mirrored(leader.pending)));
  const int64_t number =
      draw.fit(mirrored(role.rank < 2 ? leader.query.function(draw, first_end) : draw.uniform()));
  if (role.rank == 0) leader.pending = number;
  return in_tree ? bounds.low + tree_order_[static_cast<size_t>(number - bounds.low)] : number;
}

int64_t SecondGeneration::shaped_scalar(Bounds bounds) {
  if (relaxation > 0) return fallback_.scalar(bounds);
  const NumberRole& role = roles_[slot];
  if (role.kind == NumberRole::Kind::parameter) return series(parameter_shapes(), 1)(bounds);
  Series& state = series_[slot];
  if (state.repeat_serial != active_repeats.back().serial) start(state, role);
  Series& leader = series_[role.leader];
  if (role.kind == NumberRole::Kind::position && leader.query.function != nullptr)
    return position(role.is_index ? bounds : around_zero(bounds, style_.value_radius), role, leader);
  if (role.kind == NumberRole::Kind::coordinate && leader.point.function != nullptr) {
    const NumberDraw draw{styled_range(bounds, style_), active_repeats.back().done,
                          active_repeats.back().count, leader.point.salt, random_};
    // Both coordinates are drawn together with x, and y is kept for the next field.
    if (role.rank == 1) return draw.fit(leader.pending);
    const auto [x, y] = leader.point.function(draw);
    leader.pending = draw.fit(y);
    return draw.fit(x);
  }
  if (!state.picker) state.picker = series(number_shapes(), active_repeats.back().count);
  return state.picker(bounds);
}

Picker SecondGeneration::picker(const Type& element, Bounds /*bounds*/, int64_t count) {
  return relaxation > 0 || !(element.is_scalar() || element.as<BigNumber>() != nullptr)
             ? fallback_.picker()
             : series(number_shapes(), count);
}

Picker SecondGeneration::positional_picker(const Type& list, int64_t count) {
  if (relaxation > 0) return fallback_.picker();
  const Sequence& sequence = *list.as<Sequence>();
  const auto* number = sequence.index ? sequence.element->as<Number>() : nullptr;
  // A list in which exactly one bound uses the index, as in `list(n - 1, int(1, i), index=i)`, is probably a
  // list of parents.
  const bool high_uses_index = number != nullptr && number->high.uses(*sequence.index);
  const bool low_uses_index = number != nullptr && number->low.uses(*sequence.index);
  if (high_uses_index == low_uses_index || sequence.sorted || asks_for_extremes(style_))
    return series(number_shapes(), count);
  return parents(count, low_uses_index ? RootAt::high : RootAt::low);
}

Picker SecondGeneration::weight_picker(const Type& weight, Bounds bounds, const Edges& edges) {
  const ChosenShape<Weights> chosen = chooser_.choose(kWeights, slot);
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the std::function owns what it allocates
  if (chosen.function == Weights::numbers || relaxation > 0) return picker(weight, bounds, std::ssize(edges));
  return [this, &edges, chosen, next = size_t{0}](Bounds range) mutable {
    const NumberDraw draw{styled_range(range, style_), 0, 0, 0, random_};
    const Edge& edge = edges[next++ % edges.size()];
    switch (chosen.function) {
      case Weights::constant: return draw.fit(pick_by_salt<Int128>(chosen.salt, {1, range.high, range.high}));
      case Weights::rising: return draw.fit(draw.at(next, edges.size()));
      case Weights::falling:
        return draw.fit(draw.at(edges.size() - std::min(next, edges.size()), edges.size()));
      default: return draw.fit(edge.weight < 0 ? draw.uniform() : Int128{range.clamp(0)} + edge.weight);
    }
  };
}

void SecondGeneration::arrange_list(SortKeys& keys, Duplicates duplicates) {
  if (relaxation > 0) return fallback_.arrange_list(keys, duplicates);
  if (keys.size() < 2) return;

  const ChosenShape<OrderShape> order = chooser_.choose(order_shapes(), slot);
  Random shape_random(order.salt);
  if (order.function != nullptr) order.function(keys, duplicates, shape_random);
}

void SecondGeneration::arrange_shuffle(SortKeys& keys) {
  if (relaxation > 0 || asks_for_extremes(style_)) return fallback_.arrange_shuffle(keys);
  random_.shuffle(keys);
  arrange_list(keys, Duplicates::forbidden);
}

std::vector<bool> SecondGeneration::walls(int64_t rows, int64_t columns) {
  const ChosenShape<GridShape> pattern = chooser_.choose(grid_shapes(), slot);
  std::vector<bool> cells;
  for (int64_t row = 0; row < rows && pattern.function != nullptr && relaxation == 0; ++row) {
    for (int64_t column = 0; column < columns; ++column)
      cells.push_back(pattern.function({row, column, rows, columns, pattern.salt}));
  }
  return cells;
}

std::optional<SortKeys> SecondGeneration::spelling(const Choice& letters, Bounds lengths,
                                                   int64_t preferred_length) {
  if (relaxation > 0 || style_.words.empty()) return std::nullopt;
  return spell(style_.words, letters, lengths, preferred_length, random_);
}

size_t SecondGeneration::branch(const OneOf& one_of) {
  const size_t count = one_of.branches.size();
  if (relaxation > 0 || active_repeats.empty()) return random_.below(count);
  const ActiveRepeat& repeat = active_repeats.back();
  auto& [serial, chosen] = branching_[&one_of];
  if (serial != repeat.serial) {
    serial = repeat.serial;
    chosen = chooser_.choose(kBranches, one_of.branches.front().front().as<Field>()->slot);
  }
  // The last iteration, and now and then another, takes a random branch. A series made only of updates would
  // otherwise have no query to show their effect.
  if (repeat.done + 1 == repeat.count || (chosen.function != alternate && random_.one_in(50)))
    return random_.below(count);
  switch (chosen.function) {
    case first: return 0;
    case last: return count - 1;
    case phases: return static_cast<size_t>(repeat.done) * count / static_cast<size_t>(repeat.count);
    case alternate: return static_cast<size_t>(repeat.done) % count;
    case uneven: return fallback_.branch(one_of);
    default: return random_.below(count);
  }
}

SumSharing SecondGeneration::sum_sharing() {
  // A style that chooses the number of cases gets cases of equal size.
  return style_.choices.contains("cases") ? SumSharing::even : fallback_.sum_sharing();
}

std::optional<Edges> SecondGeneration::edges(const GraphRequest& request) {
  ShapedGraph graph = shaped_graph(request, chooser_, slot, random_);
  tree_order_.clear();
  compute_tree_order_ = std::move(graph.vertices_by_distance);
  return std::move(graph.edges);
}

std::vector<const ShapeCategory*> all_shape_categories() {
  std::vector<const ShapeCategory*> categories = graph_categories();
  categories.insert(categories.end(),
                    {&kSizes, &kCases, &parameter_shapes(), &number_shapes(), &order_shapes(), &grid_shapes(),
                     &kWeights, &query_shapes(), &point_shapes(), &kBranches});
  return categories;
}

}  // namespace judge::input
