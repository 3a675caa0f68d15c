#include "judge/core/generate/graph_shapes.h"

#include <algorithm>
#include <bit>

#include "judge/core/input/number_theory.h"

namespace judge::input {
namespace {

int64_t root_of(int64_t number) { return std::max<int64_t>(1, static_cast<int64_t>(square_root(number))); }

// Paths of `length` vertices, each hanging from where `anchor` says for its first vertex.
template <typename Anchor>
int64_t in_legs(int64_t vertex, int64_t length, const Anchor& anchor) {
  return (vertex - 1) % std::max<int64_t>(1, length) == 0 ? anchor() : vertex - 1;
}

// A spine whose legs get shorter, so that heavy paths and long ones differ at every step.
int64_t on_stairs(int64_t vertex, int64_t size, uint64_t /*salt*/, Random& /*random*/) {
  const int64_t spine = root_of(2 * size);
  const int64_t left = size - vertex;
  const int64_t leg = (root_of(8 * std::max<int64_t>(left, 0) + 1) - 1) / 2;
  if (vertex < spine || leg * (leg + 1) / 2 != left) return vertex - 1;
  return std::max<int64_t>(0, spine - 1 - leg);
}

// Light across and of any weight along, which keeps a queue-based search revising its distances.
void in_grid(GraphSkeleton& sketch, int64_t width) {
  const int64_t v = sketch.vertex;
  if (v >= width) sketch.link(v - width, sketch.random.within({0, sketch.max_weight}));
  if (v % width != 0) sketch.link(v - 1, sketch.random.within({0, sketch.max_weight / 10'000}));
}

void in_band(GraphSkeleton& sketch, int64_t width) {
  for (int64_t back = 1; back <= std::min(width, sketch.vertex); ++back)
    sketch.link(sketch.vertex - back, Int128{back} * back * back - 1);
}

void in_cycle(GraphSkeleton& sketch, int64_t width) {
  const int64_t last = sketch.size_at(width) - 1 -
                       (width == 1 && sketch.size_at(1) > sketch.room() + sketch.vertex - 1 ? 1 : 0);
  in_band(sketch, width);
  for (int64_t to = 0; sketch.vertex <= last && to < sketch.vertex - last + width; ++to) sketch.link_back(to);
}

// Every later way to a vertex is a little shorter than the one before.
void in_clique(GraphSkeleton& sketch) {
  for (int64_t from = sketch.vertex - 1; from >= 0 && sketch.room() > 0; --from) {
    const int64_t before = std::ssize(sketch.edges);
    sketch.link(from, Int128{2} * (sketch.vertex - from) - 2 + (from + 1 < sketch.vertex ? 1 : 0));
    if (std::ssize(sketch.edges) == before && (sketch.vertex - from) > 2) return;
  }
}

// A hub whose distance improves once for each way in, and which has as many ways out.
void in_fan(GraphSkeleton& sketch) {
  const int64_t hub = std::max<int64_t>(2, sketch.size_at(2) * 2 / 3);
  const int64_t v = sketch.vertex;
  if (v != hub) return sketch.link(v < hub ? v - 1 : hub, v < hub ? 1 : sketch.max_weight);
  for (int64_t from = hub - 1; from >= 0; --from) sketch.link(from, Int128{3} * (hub - from));
}

// Each triangle has two ways through it, and is half as heavy as the one before: a search that takes the
// worse way first, by its length or by its first edge, does all that follows twice.
void in_triangles(GraphSkeleton& sketch) {
  const int64_t v = sketch.vertex;
  const int64_t stages = std::max<int64_t>(
      1, static_cast<int64_t>(std::bit_width(static_cast<uint64_t>(sketch.max_weight / 3))));
  const int64_t stage = (v - 1) / 2;
  const Int128 unit = (sketch.max_weight / 3) >> (stage % stages);
  sketch.link(v - 1, stage / stages % 2 == 0 ? 2 * unit : unit);
  if (v % 2 == 0) sketch.link(v - 2, 3 * unit);
}

void in_layers(GraphSkeleton& sketch) {
  const auto width = pick_by_salt<int64_t>(sketch.salt, {2, 2, 3, 8});
  const int64_t start = (sketch.vertex - 1) / width * width + 1;
  for (int64_t from = start - 1; from >= std::max<int64_t>(0, start - width); --from) sketch.link(from);
}

// Onto both ends of an edge, so that every cycle has a chord, but for a rare slip.
void in_chordal(GraphSkeleton& sketch) {
  if (sketch.edges.empty()) return sketch.link(0);
  const Edge base = sketch.edges[sketch.random.below(sketch.edges.size())];
  const bool slips =
      sketch.salt % 2 == 0 && sketch.random.one_in(static_cast<uint64_t>(sketch.size_at(2)) / 2 + 1);
  sketch.link(base.to);
  sketch.link(slips ? sketch.earlier() : base.from);
}

// Cycles that hang from each other.
void in_cactus(GraphSkeleton& sketch) {
  const auto length = pick_by_salt<int64_t>(sketch.salt, {2, 3, 4, 9});
  const int64_t first = (sketch.vertex - 1) / length * length + 1;
  const int64_t anchor = Random(combine(sketch.salt, static_cast<uint64_t>(first)))
                             .within({std::max<int64_t>(0, first - 9), first - 1});
  sketch.link(sketch.vertex == first ? anchor : sketch.vertex - 1);
  if (sketch.vertex == first + length - 1) sketch.link_back(anchor);
}

// Paths that leave the graph and come back to it, which makes it strongly connected.
void in_ears(GraphSkeleton& sketch) {
  const int64_t left = sketch.size_at(1) - 1 - sketch.vertex;
  const bool starts = sketch.edges.empty() || sketch.edges.back().from > sketch.edges.back().to;
  sketch.link(starts ? sketch.earlier() : sketch.vertex - 1);
  const int64_t spare = sketch.room() - left;
  const auto length = pick_by_salt<uint64_t>(sketch.salt, {2, 5, 100, 100'000});
  if (left > 0 && (spare < 2 || !sketch.random.one_in(length))) return;
  int64_t start = sketch.vertex;
  for (auto edge = sketch.edges.rbegin(); edge != sketch.edges.rend() && edge->from < edge->to; ++edge)
    start = edge->to;
  sketch.link_back(sketch.random.within({0, start - 1}));
}

}  // namespace

GraphSkeleton::GraphSkeleton(const GraphRequest& order, int64_t max_edges, Random& source)
    : max_weight(order.max_weight),
      random(source),
      graph_(order.graph),
      max_vertices_(std::min(order.vertices, 2 * max_edges + 1)),
      max_edges_(max_edges) {
  edges.reserve(static_cast<size_t>(order.edges));
}

bool GraphSkeleton::grow() {
  if (vertex + 1 >= max_vertices_ || room() == 0) return false;
  if (std::ssize(sides) == vertex) sides.push_back(!sides.back());
  ++vertex;
  linked_to_.push_back(0);
  return true;
}

void GraphSkeleton::link(int64_t from, Int128 weight) {
  const auto index = static_cast<size_t>(from);
  if (from >= vertex || room() == 0) return;
  if (std::ssize(sides) == vertex) {
    sides.push_back(!sides[index]);
    first_from_ = from;
  } else if (from == first_from_ || linked_to_[index] == vertex || (graph_.acyclic && !graph_.directed) ||
             (graph_.bipartite && sides[index] == sides.back()) ||
             (graph_.is_spanned() && room() <= max_vertices_ - 1 - vertex)) {
    return;
  } else {
    linked_to_[index] = vertex;
  }
  edges.push_back({from, vertex, static_cast<int64_t>(std::min<Int128>(weight, max_weight))});
}

void GraphSkeleton::link_back(int64_t to) {
  if (to >= vertex) return;
  const bool cyclic = graph_.directed && !graph_.acyclic;
  const size_t before = edges.size();
  if (cyclic) linked_to_[static_cast<size_t>(to)] = 0;
  if (cyclic && to == first_from_) first_from_ = -1;
  link(to);
  if (edges.size() > before && (cyclic || !graph_.directed)) std::swap(edges.back().from, edges.back().to);
}

int64_t GraphSkeleton::size_at(int64_t edges_each) const {
  if (!graph_.is_spanned() || edges_each == 1) return std::min(max_vertices_, max_edges_ / edges_each + 1);
  return std::min(max_vertices_, (max_edges_ - max_vertices_ + 1) / (edges_each - 1) + 1);
}

const ShapeMenu<TreeShape>& tree_shapes() {
  static const ShapeMenu<TreeShape> menu{
      "tree",
      {{"random",
        [](int64_t v, int64_t, uint64_t, Random& random) {
          return random.within({0, v - 1});
        }},
       {"path", [](int64_t v, int64_t, uint64_t, Random&) { return v - 1; }},
       {"star", [](int64_t, int64_t, uint64_t, Random&) { return int64_t{0}; }},
       {"caterpillar",
        [](int64_t v, int64_t, uint64_t, Random&) { return std::max<int64_t>(0, v - 2 + v % 2); }},
       {"binary", [](int64_t v, int64_t, uint64_t, Random&) { return (v - 1) / 2; }},
       {"ternary", [](int64_t v, int64_t, uint64_t, Random&) { return (v - 1) / 3; }},
       {"deep",
        [](int64_t v, int64_t size, uint64_t salt, Random& random) {
          return random.within(
              {std::max<int64_t>(0, v - pick_by_salt<int64_t>(salt, {2, 4, 10, root_of(size)})), v - 1});
        }},
       {"broom", [](int64_t v, int64_t size, uint64_t, Random&) { return std::min(v - 1, size / 2); }},
       {"two-paths", [](int64_t v, int64_t, uint64_t, Random&) { return std::max<int64_t>(0, v - 2); }},
       {"spider", [](int64_t v, int64_t size, uint64_t,
                     Random&) { return in_legs(v, root_of(size), [] { return int64_t{0}; }); }},
       {"comb",
        [](int64_t v, int64_t size, uint64_t, Random&) {
          return in_legs(v, root_of(size), [&] { return std::max<int64_t>(0, v - root_of(size)); });
        }},
       {"stairs", on_stairs},
       {"bushy", [](int64_t v, int64_t, uint64_t, Random& random) {
          const uint64_t shift =
              random.up_to(static_cast<uint64_t>(std::bit_width(static_cast<uint64_t>(v))));
          return random.within({0, (v - 1) >> shift});
        }}}};
  return menu;
}

const ShapeMenu<GraphShape>& graph_shapes() {
  static const ShapeMenu<GraphShape> menu{
      "graph",
      {{"random", nullptr},
       {"core", nullptr},
       {"dense", nullptr},
       {"tree",
        [](GraphSkeleton& s) { s.link(s.tree.function(s.vertex, s.size_at(1), s.tree.salt, s.random)); }},
       {"cycle", [](GraphSkeleton& s) { in_cycle(s, 1); }},
       {"thick-cycle",
        [](GraphSkeleton& s) {
          in_cycle(s, pick_by_salt<int64_t>(s.salt, {2, 3}));
        }},
       {"band",
        [](GraphSkeleton& s) {
          in_band(s, pick_by_salt<int64_t>(s.salt, {2, 3, 10}));
        }},
       {"grid", [](GraphSkeleton& s) { in_grid(s, root_of(s.size_at(2))); }},
       {"narrow-grid", [](GraphSkeleton& s) { in_grid(s, 10); }},
       {"layers", in_layers},
       {"complete", in_clique},
       {"bipartite",
        [](GraphSkeleton& s) {
          for (int64_t from = s.vertex - 1;
               from >=
               std::max<int64_t>(0, s.vertex - 2 * root_of(s.room()) - 2 * root_of(std::ssize(s.edges)));
               from -= 2) {
            const int64_t before = s.room();
            s.link(from);
            if (s.room() == before) return;
          }
        }},
       {"hubs",
        [](GraphSkeleton& s) {
          for (int64_t hub = 0; hub < pick_by_salt<int64_t>(s.salt, {1, 2, 3}); ++hub) s.link(hub);
        }},
       {"wheel",
        [](GraphSkeleton& s) {
          s.link(s.vertex - 1, 0);
          s.link(0, s.max_weight - std::min(s.max_weight, s.size_at(2) - std::min(s.vertex, s.size_at(2))));
        }},
       {"fan", in_fan},
       {"triangles", in_triangles},
       {"chordal", in_chordal},
       {"cactus", in_cactus},
       {"ears", in_ears},
       {"pieces", [](GraphSkeleton& s) {
          const auto size = pick_by_salt<int64_t>(s.salt, {2, 3, 5, 40});
          for (int64_t from = s.vertex / size * size; from < s.vertex; ++from) s.link(from);
        }}}};
  return menu;
}

}  // namespace judge::input
