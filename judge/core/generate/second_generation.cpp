#include "judge/core/generate/second_generation.h"

#include <algorithm>
#include <bit>

#include "judge/core/generate/graph_shapes.h"
#include "judge/core/generate/order_shapes.h"
#include "judge/core/input/number_theory.h"
#include "judge/core/support/text.h"

namespace judge::input {
namespace {

using SizeOption = Int128 (*)(Bounds, uint64_t salt);

Int128 largest_size(Bounds bounds, uint64_t /*salt*/) { return bounds.high; }
Int128 smallest_size(Bounds bounds, uint64_t /*salt*/) { return bounds.low; }
Int128 root_size(Bounds bounds, uint64_t /*salt*/) { return square_root(std::max<int64_t>(0, bounds.high)); }

const ShapeMenu<SizeOption> kSizes{
    "size",
    {{"largest", largest_size},
     {"smallest", smallest_size},
     {"half", [](Bounds bounds, uint64_t) { return Int128{bounds.high / 2}; }},
     {"root", root_size},
     {"round",
      [](Bounds bounds, uint64_t) {
        return Int128{std::bit_floor(static_cast<uint64_t>(std::max<int64_t>(1, bounds.high / 4)))};
      }},
     {"tiny", [](Bounds bounds, uint64_t salt) { return Int128{bounds.low} + 1 + salt % 4; }},
     {"power-of-two", [](Bounds bounds, uint64_t salt) {
        return Int128{std::bit_floor(static_cast<uint64_t>(std::max<int64_t>(1, bounds.high)))} +
               pick_by_salt(salt, {-1, 0, 1, 1});
      }}}};
const ShapeMenu<SizeOption> kCases{"cases",
                                   {{"one", smallest_size}, {"many", largest_size}, {"some", root_size}}};

enum Branching { even, first, last, phases, alternate, uneven };
const ShapeMenu<int> kBranches{"branches",
                               {{"even", even},
                                {"first", first},
                                {"last", last},
                                {"phases", phases},
                                {"alternate", alternate},
                                {"uneven", uneven}}};

enum class Weights { numbers, shaped, constant, rising, falling };
const ShapeMenu<Weights> kWeights{"weights",
                                  {{"numbers", Weights::numbers},
                                   {"shaped", Weights::shaped},
                                   {"constant", Weights::constant},
                                   {"rising", Weights::rising},
                                   {"falling", Weights::falling}}};

// Those of one case.
size_t count_sizes(const Description& description) {
  size_t count = 0;
  for (Slot slot = 0; slot < description.types.size(); ++slot) {
    const Sequence* sequence = description.types[slot] ? description.types[slot]->as<Sequence>() : nullptr;
    count += description.is_scaled[slot] || (sequence != nullptr && sequence->size.chosen) ? 1U : 0U;
  }
  const auto shares_a_sum = [](const Item& item) {
    return item.as<Repeat>() != nullptr && !item.as<Repeat>()->sum_limits.empty();
  };
  return count > 0 && std::ranges::any_of(description.items, shares_a_sum) ? count - 1 : count;
}

const ShapeMenu<NumberShape>& parameter_options() {
  static const ShapeMenu<NumberShape> menu("parameter", number_shapes());
  return menu;
}

}  // namespace

SecondGeneration::SecondGeneration(const Description& description, const Style& style, Random& random)
    : description_(description),
      style_(style),
      random_(random),
      plain_(description, style_, random, *this),
      choices_(description, style_, random.next()),
      salt_(random.next()),
      roles_(roles_in(description)),
      series_(description.names.size()) {
  // Sizes take turns to be small only where there are several.
  const auto size = style_.choices.find("size");
  if (size != style_.choices.end() && contains(size->second, "|") && count_sizes(description) < 2)
    style_.choices.erase(size);
}

int64_t SecondGeneration::size(Bounds bounds, bool counts_cases) {
  constexpr int kLoosenessThreshold = 3;
  if (style_.sizes != Style::Sizes::largest || relaxation >= kLoosenessThreshold)
    return plain_.size(bounds, counts_cases);
  // Bounds that a hint has narrowed leave the option's size as it was, or as near as they allow.
  Series& own = series_[slot];
  const ActiveRepeat loop = active_repeats.empty() ? ActiveRepeat() : active_repeats.back();
  const uint64_t round = combine(loop.serial, static_cast<uint64_t>(loop.done));
  if (own.size && own.size->first == round && description_.is_scaled[slot])
    return bounds.clamp(own.size->second);
  // Here a reach makes a small model of the largest input.
  bounds.high =
      bounds.at(within_reach({0, static_cast<int64_t>(bounds.span() / 2)}, style_.reach).span() * 2 +
                bounds.span() % 2);
  const ChosenShape<SizeOption> chosen = counts_cases
                                             ? choices_.choose(kCases, slot, style_.few_cases ? "one" : "")
                                             : choices_.choose(kSizes, slot, "largest");
  const auto size =
      static_cast<int64_t>(std::clamp<Int128>(chosen.function(bounds, chosen.salt), bounds.low, bounds.high));
  if (chosen.function != largest_size) own.size = {round, size};
  return size;
}

void SecondGeneration::remember(int64_t number) {
  constexpr size_t kMaxRemembered = 1 << 13;
  // Every other one is kept, so that some of each earlier list remain.
  if (earlier_.size() == kMaxRemembered) {
    for (size_t i = 0; i < kMaxRemembered / 2; ++i) earlier_[i] = earlier_[2 * i];
    earlier_.resize(kMaxRemembered / 2);
  }
  earlier_.push_back(number);
}

Picker SecondGeneration::series(const ShapeMenu<NumberShape>& menu, int64_t count) {
  constexpr size_t kPool = 300;
  constexpr uint64_t kLetters = 100;  // so few values repeat by themselves
  const std::string_view usual = style_.values == Style::Values::lowest    ? "lowest"
                                 : style_.values == Style::Values::highest ? "highest"
                                                                           : "";
  const ChosenShape<NumberShape> chosen = choices_.choose(menu, slot, usual);
  const bool pools = count > static_cast<int64_t>(kPool) && is_costly(chosen.name);
  return [this, chosen, count, pools, position = int64_t{0}, pool = SortKeys()](Bounds bounds) mutable {
    const NumberDraw draw{within_reach(bounds, style_.value_reach),
                          position,
                          count,
                          chosen.salt,
                          random_,
                          earlier_,
                          style_.constants,
                          salt_};
    if (++position == count) position = 0;
    if (pool.size() == kPool) return draw.fit(pool[random_.below(kPool)]);
    const int64_t number = draw.fit(chosen.function(draw));
    if (pools) pool.push_back(number);
    if (bounds.span() > kLetters) remember(number);
    return number;
  };
}

// The bounds of each vertex's parent hold as many values as there are earlier vertices.
Picker SecondGeneration::parents(int64_t count, bool from_above) {
  return [this, count, from_above, tree = choices_.choose(tree_shapes(), slot)](Bounds bounds) {
    const auto vertex = static_cast<int64_t>(std::min<uint64_t>(bounds.span(), INT32_MAX)) + 1;
    const int64_t parent = tree.function(vertex, count + 1, tree.salt, random_);
    return from_above ? bounds.high - parent : bounds.low + parent;
  };
}

void SecondGeneration::start(Series& own, const NumberRole& role) {
  const ActiveRepeat& loop = active_repeats.back();
  own = {.loop = loop.serial};
  const bool is_plain = style_.values == Style::Values::lowest || style_.values == Style::Values::highest;
  if (role.kind == NumberRole::Kind::position && role.rank == 0)
    own.query = choices_.choose(query_shapes(), slot, is_plain ? "numbers" : "");
  own.follows_tree = own.query.function != nullptr && own.query.name != "uniform";
  if (own.follows_tree && find_by_depth_) by_depth_ = std::exchange(find_by_depth_, nullptr)();
  if (role.kind == NumberRole::Kind::coordinate && role.rank == 0)
    own.point = choices_.choose(point_shapes(), slot);
  if (role.kind == NumberRole::Kind::parent) own.picker = parents(loop.count, false);
}

int64_t SecondGeneration::position(Bounds bounds, const NumberRole& role, Series& leader) {
  // In a tree with hidden labels, the ends of a range are the ends of its longest path.
  const bool in_tree = bounds.span() + 1 == by_depth_.size() && role.rank < 2 && leader.follows_tree;
  const NumberDraw draw{bounds, active_repeats.back().done, active_repeats.back().count, leader.query.salt,
                        random_};
  const auto mirrored = [&](Int128 number) {
    return role.reversed ? Int128{bounds.low} + bounds.high - number : number;
  };
  const std::optional<int64_t> before =
      role.rank == 0 ? std::nullopt : std::optional(draw.fit(mirrored(leader.pending)));
  const int64_t number = draw.fit(mirrored(role.rank < 2 ? leader.query.function(draw, before) : draw.any()));
  if (role.rank == 0) leader.pending = number;
  return in_tree ? bounds.low + by_depth_[static_cast<size_t>(number - bounds.low)] : number;
}

int64_t SecondGeneration::scalar(Bounds bounds) {
  if (relaxation > 0) return plain_.scalar(bounds);
  const NumberRole& role = roles_[slot];
  if (role.kind == NumberRole::Kind::parameter) return series(parameter_options(), 1)(bounds);
  Series& own = series_[slot];
  if (own.loop != active_repeats.back().serial) start(own, role);
  Series& leader = series_[role.leader];
  if (role.kind == NumberRole::Kind::position && leader.query.function != nullptr)
    return position(bounds, role, leader);
  if (role.kind == NumberRole::Kind::coordinate && leader.point.function != nullptr) {
    const NumberDraw draw{within_reach(bounds, style_.value_reach), active_repeats.back().done,
                          active_repeats.back().count, leader.point.salt, random_};
    if (role.rank == 1) return draw.fit(leader.pending);
    const auto [x, y] = leader.point.function(draw);
    leader.pending = draw.fit(y);
    return draw.fit(x);
  }
  if (!own.picker) own.picker = series(number_shapes(), active_repeats.back().count);
  return own.picker(bounds);
}

Picker SecondGeneration::picker(const Type& element, Bounds /*bounds*/, int64_t count) {
  return relaxation > 0 || !(element.is_scalar() || element.as<BigNumber>() != nullptr)
             ? plain_.picker()
             : series(number_shapes(), count);
}

Picker SecondGeneration::positional_picker(const Type& list, int64_t count) {
  if (relaxation > 0) return plain_.picker();
  const Sequence& sequence = *list.as<Sequence>();
  const auto* number = sequence.index ? sequence.element->as<Number>() : nullptr;
  const bool below = number != nullptr && number->high.uses(*sequence.index);
  const bool above = number != nullptr && number->low.uses(*sequence.index);
  const bool is_plain = style_.values == Style::Values::lowest || style_.values == Style::Values::highest;
  return below != above && !sequence.sorted && !is_plain ? parents(count, above)
                                                         : series(number_shapes(), count);
}

Picker SecondGeneration::weight_picker(const Type& weight, Bounds bounds, const Edges& edges) {
  const ChosenShape<Weights> chosen = choices_.choose(kWeights, slot);
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the std::function owns what it allocates
  if (chosen.function == Weights::numbers || relaxation > 0) return picker(weight, bounds, std::ssize(edges));
  return [this, &edges, chosen, next = size_t{0}](Bounds range) mutable {
    const NumberDraw draw{within_reach(range, style_.value_reach), 0, 0, 0, random_};
    const Edge& edge = edges[next++ % edges.size()];
    switch (chosen.function) {
      case Weights::constant: return draw.fit(pick_by_salt<Int128>(chosen.salt, {1, range.high, range.high}));
      case Weights::rising: return draw.fit(draw.at(next, edges.size()));
      case Weights::falling:
        return draw.fit(draw.at(edges.size() - std::min(next, edges.size()), edges.size()));
      default: return draw.fit(edge.weight < 0 ? draw.any() : Int128{range.clamp(0)} + edge.weight);
    }
  };
}

void SecondGeneration::arrange_list(SortKeys& keys, bool may_repeat) {
  if (relaxation > 0) return plain_.arrange_list(keys, may_repeat);
  if (keys.size() < 2) return;

  const ChosenShape<OrderShape> order = choices_.choose(order_shapes(), slot);
  Random own(order.salt);
  if (order.function != nullptr) order.function(keys, may_repeat, own);
}

void SecondGeneration::arrange_shuffle(SortKeys& keys) {
  if (relaxation > 0 || style_.values == Style::Values::lowest || style_.values == Style::Values::highest)
    return plain_.arrange_shuffle(keys);
  random_.shuffle(keys);
  arrange_list(keys, false);
}

std::vector<bool> SecondGeneration::walls(int64_t rows, int64_t columns) {
  const ChosenShape<GridShape> pattern = choices_.choose(grid_shapes(), slot);
  std::vector<bool> cells;
  for (int64_t row = 0; row < rows && pattern.function != nullptr && relaxation == 0; ++row) {
    for (int64_t column = 0; column < columns; ++column)
      cells.push_back(pattern.function({row, column, rows, columns, pattern.salt}));
  }
  return cells;
}

size_t SecondGeneration::branch(const OneOf& one_of) {
  const size_t count = one_of.branches.size();
  if (relaxation > 0 || active_repeats.empty()) return random_.below(count);
  const ActiveRepeat& loop = active_repeats.back();
  auto& [serial, chosen] = branching_[&one_of];
  if (std::exchange(serial, loop.serial) != loop.serial)
    chosen = choices_.choose(kBranches, one_of.branches.front().front().as<Field>()->slot);
  // The last round is often the only one to show what the others did.
  if (loop.done + 1 == loop.count || (chosen.function != alternate && random_.one_in(50)))
    return random_.below(count);
  switch (chosen.function) {
    case first: return 0;
    case last: return count - 1;
    case phases: return static_cast<size_t>(loop.done) * count / static_cast<size_t>(loop.count);
    case alternate: return static_cast<size_t>(loop.done) % count;
    case uneven: return plain_.branch(one_of);
    default: return random_.below(count);
  }
}

SumSharing SecondGeneration::sum_sharing() {
  return style_.choices.contains("cases") ? SumSharing::even : plain_.sum_sharing();
}

std::optional<Edges> SecondGeneration::edges(const GraphRequest& order) {
  ShapedGraph graph = shaped_graph(order, choices_, slot, random_);
  by_depth_.clear();
  find_by_depth_ = std::move(graph.by_depth);
  return std::move(graph.edges);
}

std::vector<const ShapeCategory*> all_shape_categories() {
  std::vector<const ShapeCategory*> topics = graph_categories();
  topics.insert(topics.end(), {&kSizes, &kCases, &parameter_options(), &number_shapes(), &order_shapes(),
                               &grid_shapes(), &kWeights, &query_shapes(), &point_shapes(), &kBranches});
  return topics;
}

}  // namespace judge::input
