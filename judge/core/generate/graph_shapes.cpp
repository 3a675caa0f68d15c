#include "judge/core/generate/graph_shapes.h"

#include <algorithm>
#include <bit>

#include "judge/core/input/number_theory.h"

namespace judge::input {
namespace {

// Returns the square root, rounded down, but at least 1.
int64_t sqrt_at_least_1(int64_t number) {
  return std::max<int64_t>(1, static_cast<int64_t>(square_root(number)));
}

// Returns the parent in a tree made of paths ("legs") of `length` vertices. `anchor` gives the parent of a
// leg's first vertex.
template <typename Anchor>
int64_t parent_in_legs(int64_t vertex, int64_t length, const Anchor& anchor) {
  return (vertex - 1) % std::max<int64_t>(1, length) == 0 ? anchor() : vertex - 1;
}

// The "stairs" tree is a spine of about sqrt(2n) vertices, each with a leg as long as the rest of the spine
// below it. At every step the leg is then as deep as the rest of the spine, though far smaller, which is the
// worst case for decomposing a tree by depth instead of by size.
int64_t parent_in_stairs(int64_t vertex, int64_t size, uint64_t /*salt*/, Random& /*random*/) {
  const int64_t spine = sqrt_at_least_1(2 * size);
  // The last legs have lengths ..., 3, 2, 1, so a leg starts wherever a triangular number of vertices remain.
  const int64_t remaining = size - vertex;
  const int64_t leg_length = (sqrt_at_least_1(8 * std::max<int64_t>(remaining, 0) + 1) - 1) / 2;
  const bool starts_leg = vertex >= spine && leg_length * (leg_length + 1) / 2 == remaining;
  return starts_leg ? std::max<int64_t>(0, spine - 1 - leg_length) : vertex - 1;
}

// Builds a grid of this width, with light edges within a row and edges of any weight between rows. That makes
// a queue-based shortest-path search (SPFA) revise its distances again and again.
void grow_grid(GraphSkeleton& skeleton, int64_t width) {
  const int64_t v = skeleton.vertex;
  if (v >= width) skeleton.link(v - width, skeleton.random.within({0, skeleton.max_weight}));
  if (v % width != 0) skeleton.link(v - 1, skeleton.random.within({0, skeleton.max_weight / 10'000}));
}

// Links each vertex to the `width` vertices before it. An edge's weight grows with the cube of its length, so
// the paths with the fewest edges are the heaviest, and a search has to revise them.
void grow_band(GraphSkeleton& skeleton, int64_t width) {
  for (int64_t back = 1; back <= std::min(width, skeleton.vertex); ++back)
    skeleton.link(skeleton.vertex - back, Int128{back} * back * back - 1);
}

// Builds a band whose last `width` vertices link back to its first ones, which closes it into a ring.
void grow_cycle(GraphSkeleton& skeleton, int64_t width) {
  int64_t last = skeleton.vertex_count_at(width) - 1;
  // A plain cycle needs as many edges as vertices. If it is one edge short, it closes one vertex earlier.
  const int64_t total_edges = skeleton.room() + skeleton.vertex - 1;
  if (width == 1 && skeleton.vertex_count_at(1) > total_edges) --last;
  grow_band(skeleton, width);
  for (int64_t to = 0; skeleton.vertex <= last && to < skeleton.vertex - last + width; ++to)
    skeleton.link_back(to);
}

// Builds a complete graph in which each later predecessor offers a vertex a slightly shorter path than the
// one before. Dijkstra's algorithm then lowers a distance for nearly every edge.
void grow_clique(GraphSkeleton& skeleton) {
  for (int64_t from = skeleton.vertex - 1; from >= 0 && skeleton.room() > 0; --from) {
    const int64_t edges_before = std::ssize(skeleton.edges);
    const int64_t length = skeleton.vertex - from;
    skeleton.link(from, length == 1 ? 0 : Int128{2} * length - 1);
    // Stop once the skeleton refuses links, or trying every pair would take quadratic time.
    if (std::ssize(skeleton.edges) == edges_before && length > 2) return;
  }
}

// Builds a path whose vertices all link to one hub, each with a shorter route than the one before, and hangs
// the remaining vertices from that hub. A search that scans the hub's edges again after each improvement,
// such as Dijkstra's algorithm without a check for stale entries, takes quadratic time.
void grow_fan(GraphSkeleton& skeleton) {
  const int64_t hub = std::max<int64_t>(2, skeleton.vertex_count_at(2) * 2 / 3);
  if (skeleton.vertex < hub) {
    skeleton.link(skeleton.vertex - 1, 1);
  } else if (skeleton.vertex > hub) {
    skeleton.link(hub, skeleton.max_weight);
  } else {
    for (int64_t from = hub - 1; from >= 0; --from) skeleton.link(from, Int128{3} * (hub - from));
  }
}

// Builds a path of weightless edges (the rim), with a heavy edge (a spoke) from vertex 0 to every vertex.
// Each spoke is lighter than the next one, so a search can improve a vertex once for every earlier spoke.
void grow_wheel(GraphSkeleton& skeleton) {
  const int64_t later_vertices = std::max<int64_t>(0, skeleton.vertex_count_at(2) - skeleton.vertex);
  skeleton.link(skeleton.vertex - 1, 0);
  skeleton.link(0, skeleton.max_weight - std::min(skeleton.max_weight, later_vertices));
}

// Links each vertex to the earlier vertices of the other parity, which makes a complete bipartite graph. The
// loop looks back no further than the size of such a graph with this many edges.
void grow_bipartite(GraphSkeleton& skeleton) {
  const auto lowest = [&] {
    return std::max<int64_t>(0, skeleton.vertex - 2 * sqrt_at_least_1(skeleton.room()) -
                                    2 * sqrt_at_least_1(std::ssize(skeleton.edges)));
  };
  for (int64_t from = skeleton.vertex - 1; from >= lowest(); from -= 2) {
    const int64_t room_before = skeleton.room();
    skeleton.link(from);
    if (skeleton.room() == room_before) return;
  }
}

// Builds a chain of triangles, each with two routes through it and half the weights of the triangle before. A
// search that takes the worse route first has to redo everything after it, which takes exponential time.
void grow_triangles(GraphSkeleton& skeleton) {
  const int64_t v = skeleton.vertex;
  // The weights can only be halved this many times, after which they start again from the maximum.
  const int64_t stages = std::max<int64_t>(
      1, static_cast<int64_t>(std::bit_width(static_cast<uint64_t>(skeleton.max_weight / 3))));
  const int64_t stage = (v - 1) / 2;
  const Int128 unit = (skeleton.max_weight / 3) >> (stage % stages);
  // The direct edge costs 3 units. The detour costs 4 units in one series of triangles and 2 in the next, so
  // each series misleads a different search order.
  skeleton.link(v - 1, stage / stages % 2 == 0 ? 2 * unit : unit);
  if (v % 2 == 0) skeleton.link(v - 2, 3 * unit);
}

// Builds layers of a few vertices, with every edge between consecutive layers. The number of paths is
// exponential, which defeats a search that does not remember visited vertices.
void grow_layers(GraphSkeleton& skeleton) {
  const auto width = pick_by_salt<int64_t>(skeleton.salt, {2, 2, 3, 8});
  const int64_t start = (skeleton.vertex - 1) / width * width + 1;
  for (int64_t from = start - 1; from >= std::max<int64_t>(0, start - width); --from) skeleton.link(from);
}

// Links each vertex to both ends of a random edge, which makes a chordal graph: every long cycle has a chord.
// In half of the graphs, about two vertices link elsewhere instead, so that the graph is only nearly chordal.
void grow_chordal(GraphSkeleton& skeleton) {
  if (skeleton.edges.empty()) return skeleton.link(0);
  const Edge base = skeleton.edges[skeleton.random.below(skeleton.edges.size())];
  const bool breaks_pattern =
      skeleton.salt % 2 == 0 &&
      skeleton.random.one_in(static_cast<uint64_t>(skeleton.vertex_count_at(2)) / 2 + 1);
  skeleton.link(base.to);
  skeleton.link(breaks_pattern ? skeleton.earlier() : base.from);
}

// Builds a cactus: short cycles, each of which passes through one recent earlier vertex, its anchor.
void grow_cactus(GraphSkeleton& skeleton) {
  const auto length = pick_by_salt<int64_t>(skeleton.salt, {2, 3, 4, 9});
  const int64_t first = (skeleton.vertex - 1) / length * length + 1;
  // The anchor is derived from the salt, so that every vertex of a cycle computes the same anchor.
  const int64_t anchor = Random(combine(skeleton.salt, static_cast<uint64_t>(first)))
                             .within({std::max<int64_t>(0, first - 9), first - 1});
  skeleton.link(skeleton.vertex == first ? anchor : skeleton.vertex - 1);
  if (skeleton.vertex == first + length - 1) skeleton.link_back(anchor);
}

// Builds an ear decomposition: paths ("ears") that each leave the graph built so far and return to it. A
// directed graph built in this way is strongly connected.
void grow_ears(GraphSkeleton& skeleton) {
  const int64_t vertices_left = skeleton.vertex_count_at(1) - 1 - skeleton.vertex;
  // A backward edge closes an ear, so the vertex after it starts a new ear.
  const bool starts_ear = skeleton.edges.empty() || skeleton.edges.back().from > skeleton.edges.back().to;
  skeleton.link(starts_ear ? skeleton.earlier() : skeleton.vertex - 1);
  const int64_t spare_edges = skeleton.room() - vertices_left;
  const auto mean_length = pick_by_salt<uint64_t>(skeleton.salt, {2, 5, 100, 100'000});
  // The last vertex must close its ear. Another vertex may, if an edge would still be left to close the next
  // ear.
  if (vertices_left > 0 && (spare_edges < 2 || !skeleton.random.one_in(mean_length))) return;
  // Find the first vertex of this ear, and link back to some vertex before it.
  int64_t start = skeleton.vertex;
  for (auto edge = skeleton.edges.rbegin(); edge != skeleton.edges.rend() && edge->from < edge->to; ++edge)
    start = edge->to;
  skeleton.link_back(skeleton.random.within({0, start - 1}));
}

}  // namespace

GraphSkeleton::GraphSkeleton(const GraphRequest& request, int64_t max_edges, Random& source)
    : max_weight(request.max_weight),
      random(source),
      graph_(request.graph),
      max_vertices_(std::min(request.vertices, 2 * max_edges + 1)),
      max_edges_(max_edges) {
  edges.reserve(static_cast<size_t>(request.edges));
}

bool GraphSkeleton::grow() {
  if (vertex + 1 >= max_vertices_ || room() == 0) return false;
  // A vertex that got no edge has no side yet.
  if (std::ssize(sides) == vertex) sides.push_back(!sides.back());
  ++vertex;
  linked_to_.push_back(0);
  return true;
}

void GraphSkeleton::link(int64_t from, Int128 weight) {
  const auto index = static_cast<size_t>(from);
  if (from >= vertex || room() == 0) return;
  const bool is_first_edge = std::ssize(sides) == vertex;
  if (is_first_edge) {
    sides.push_back(!sides[index]);
    first_from_ = from;
  } else {
    if (from == first_from_ || linked_to_[index] == vertex) return;
    // A second edge to earlier vertices could close a cycle, which a forest may not have.
    if (graph_.acyclic && !graph_.directed) return;
    if (graph_.bipartite && sides[index] == sides.back()) return;
    // A connected graph needs one edge for each vertex that is still to come.
    if (graph_.is_spanned() && room() <= max_vertices_ - 1 - vertex) return;
    linked_to_[index] = vertex;
  }
  edges.push_back({from, vertex, static_cast<int64_t>(std::min<Int128>(weight, max_weight))});
}

void GraphSkeleton::link_back(int64_t to) {
  if (to >= vertex) return;
  const bool cyclic = graph_.directed && !graph_.acyclic;
  const size_t before = edges.size();
  // In a directed graph, a backward edge does not repeat the forward edge between the same two vertices.
  if (cyclic) linked_to_[static_cast<size_t>(to)] = 0;
  if (cyclic && to == first_from_) first_from_ = -1;
  link(to);
  if (edges.size() > before && (cyclic || !graph_.directed)) std::swap(edges.back().from, edges.back().to);
}

int64_t GraphSkeleton::vertex_count_at(int64_t edges_each) const {
  if (!graph_.is_spanned() || edges_each == 1) return std::min(max_vertices_, max_edges_ / edges_each + 1);
  return std::min(max_vertices_, (max_edges_ - max_vertices_ + 1) / (edges_each - 1) + 1);
}

const ShapeMenu<TreeShape>& tree_shapes() {
  static const ShapeMenu<TreeShape> menu{
      "tree",
      // Each vertex hangs from a uniformly random earlier vertex, which gives logarithmic depth.
      {{"random",
        [](int64_t v, int64_t, uint64_t, Random& random) {
          return random.within({0, v - 1});
        }},
       {"path", [](int64_t v, int64_t, uint64_t, Random&) { return v - 1; }},
       {"star", [](int64_t, int64_t, uint64_t, Random&) { return int64_t{0}; }},
       // The even vertices form a path, and each of them has one leaf.
       {"caterpillar",
        [](int64_t v, int64_t, uint64_t, Random&) { return std::max<int64_t>(0, v - 2 + v % 2); }},
       {"binary", [](int64_t v, int64_t, uint64_t, Random&) { return (v - 1) / 2; }},
       {"ternary", [](int64_t v, int64_t, uint64_t, Random&) { return (v - 1) / 3; }},
       // Each vertex hangs from one of the last few vertices, which gives a random tree of great depth.
       {"deep",
        [](int64_t v, int64_t size, uint64_t salt, Random& random) {
          return random.within(
              {std::max<int64_t>(0, v - pick_by_salt<int64_t>(salt, {2, 4, 10, sqrt_at_least_1(size)})),
               v - 1});
        }},
       // Half of the vertices form a path, and the rest are leaves at its far end.
       {"broom", [](int64_t v, int64_t size, uint64_t, Random&) { return std::min(v - 1, size / 2); }},
       // Two paths of equal length hang from the root.
       {"two-paths", [](int64_t v, int64_t, uint64_t, Random&) { return std::max<int64_t>(0, v - 2); }},
       // About sqrt(n) paths of sqrt(n) vertices hang from the root.
       {"spider",
        [](int64_t v, int64_t size, uint64_t, Random&) {
          return parent_in_legs(v, sqrt_at_least_1(size), [] { return int64_t{0}; });
        }},
       // There are about sqrt(n) paths of sqrt(n) vertices, and their first vertices form a spine.
       {"comb",
        [](int64_t v, int64_t size, uint64_t, Random&) {
          return parent_in_legs(v, sqrt_at_least_1(size),
                                [&] { return std::max<int64_t>(0, v - sqrt_at_least_1(size)); });
        }},
       {"stairs", parent_in_stairs},
       // Parents are biased toward the earliest vertices, which gives a shallow tree with hubs of many sizes.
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
      // The first three shapes have no skeleton: GraphBuilder places their edges at random, among all the
      // vertices, among a core of them, or among as few as possible.
      {{"random", nullptr},
       {"core", nullptr},
       {"dense", nullptr},
       {"tree",
        [](GraphSkeleton& s) {
          s.link(s.tree.function(s.vertex, s.vertex_count_at(1), s.tree.salt, s.random));
        }},
       {"cycle", [](GraphSkeleton& s) { grow_cycle(s, 1); }},
       {"thick-cycle",
        [](GraphSkeleton& s) {
          grow_cycle(s, pick_by_salt<int64_t>(s.salt, {2, 3}));
        }},
       {"band",
        [](GraphSkeleton& s) {
          grow_band(s, pick_by_salt<int64_t>(s.salt, {2, 3, 10}));
        }},
       {"grid", [](GraphSkeleton& s) { grow_grid(s, sqrt_at_least_1(s.vertex_count_at(2))); }},
       {"narrow-grid", [](GraphSkeleton& s) { grow_grid(s, 10); }},
       {"layers", grow_layers},
       {"complete", grow_clique},
       {"bipartite", grow_bipartite},
       // Every vertex links to the same one, two or three hubs.
       {"hubs",
        [](GraphSkeleton& s) {
          for (int64_t hub = 0; hub < pick_by_salt<int64_t>(s.salt, {1, 2, 3}); ++hub) s.link(hub);
        }},
       {"wheel", grow_wheel},
       {"fan", grow_fan},
       {"triangles", grow_triangles},
       {"chordal", grow_chordal},
       {"cactus", grow_cactus},
       {"ears", grow_ears},
       // The graph consists of many small cliques with no edges between them.
       {"pieces", [](GraphSkeleton& s) {
          const auto size = pick_by_salt<int64_t>(s.salt, {2, 3, 5, 40});
          for (int64_t from = s.vertex / size * size; from < s.vertex; ++from) s.link(from);
        }}}};
  return menu;
}

}  // namespace judge::input
