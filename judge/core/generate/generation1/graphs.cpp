#include "judge/core/generate/generation1/generation1.h"

#include <algorithm>

namespace judge::input {
namespace {

// The shapes of trees and of extra edges. They are drawn by number, so their order must not change. `count`
// is the number of shapes.
enum class FirstGenerationTree { recursive, path, star, caterpillar, binary, deep, broom, count };
enum class EdgeShape { uniform, local, hub, two_halves, bipartite, count };

// Draws a shape. The first, plainest shape gets an extra third of the draws.
template <typename Shape>
Shape any_shape(Random& random) {
  return random.one_in(3) ? Shape{} : static_cast<Shape>(random.below(static_cast<size_t>(Shape::count)));
}

// Returns a tree of a random shape, in which every vertex's parent has a lower number.
Edges make_tree(int64_t vertices, Random& random) {
  const auto shape = any_shape<FirstGenerationTree>(random);
  const int64_t spine = std::max<int64_t>(1, vertices / 2);
  Edges edges;
  for (int64_t child = 1; child < vertices; ++child) {
    Bounds parents{child - 1, child - 1};
    if (shape == FirstGenerationTree::recursive) parents.low = 0;
    if (shape == FirstGenerationTree::star) parents = {0, 0};
    if (shape == FirstGenerationTree::caterpillar && child >= spine) parents = {0, spine - 1};
    if (shape == FirstGenerationTree::broom && child >= spine) parents = {spine - 1, spine - 1};
    if (shape == FirstGenerationTree::binary) parents = {(child - 1) / 2, (child - 1) / 2};
    if (shape == FirstGenerationTree::deep) parents.low = std::max<int64_t>(0, child - 4);
    edges.push_back({random.within(parents), child});
  }
  return edges;
}

// Draws an edge: anywhere, between nearby vertices, from one of two hubs, within one half of the vertices, or
// between the halves. The caller moves the edge if the graph's flags forbid it.
Edge propose_edge(EdgeShape shape, int64_t vertices, Random& random) {
  const int64_t half = vertices / 2;
  const int64_t from =
      random.within({0, shape == EdgeShape::hub ? std::min<int64_t>(1, vertices - 1) : vertices - 1});
  Bounds ends{0, vertices - 1};
  if (shape == EdgeShape::local) ends = ends.intersect({from - 3, from + 3});
  if ((shape == EdgeShape::two_halves || shape == EdgeShape::bipartite) && half > 0) {
    ends =
        (from < half) == (shape == EdgeShape::two_halves) ? Bounds{0, half - 1} : Bounds{half, vertices - 1};
  }
  return {from, random.within(ends)};
}

// Returns how many vertices the edges are spread over. One time in five that is as few as possible, which
// makes a dense graph.
int64_t active_vertices(const GraphRequest& request, Random& random) {
  if (request.graph.connected) return request.vertices;
  return random.one_in(5) ? fewest_vertices(request) : std::min(request.vertices, 2 * request.edges + 1);
}

}  // namespace

Edges first_generation_graph(const GraphRequest& request, Random& random) {
  const Graph& graph = request.graph;
  const int64_t active = active_vertices(request, random);
  const auto wanted = static_cast<size_t>(request.edges);
  const bool rooted = graph.directed && !graph.edges;
  Edges result;
  const bool spanned = graph.connected || (graph.acyclic && !graph.directed) || random.one_in(3);
  if (spanned) result = make_tree(active, random);
  if (result.size() > wanted) {
    random.shuffle(result);
    result.resize(wanted);
  }
  if (graph.directed && !graph.acyclic && random.one_in(2)) {
    for (Edge& edge : result) {
      if (random.one_in(2)) std::swap(edge.from, edge.to);
    }
  }
  if (result.size() < wanted) {
    EdgeMaker maker(graph, active, result);
    const auto shape = any_shape<EdgeShape>(random);
    while (result.size() < wanted) maker.add_near(propose_edge(shape, active, random));
  }

  // One time in four the labels stay in order, so that a path is as deep as possible for a solution that
  // starts at the first vertex.
  if (result.empty() || random.one_in(4)) return result;
  std::vector<int64_t> labels = random_labels(active, request.vertices, random);
  if (rooted) std::swap(labels.front(), *std::ranges::find(labels, 0));
  for (auto& [from, to, weight] : result) {
    from = labels[static_cast<size_t>(from)];
    to = labels[static_cast<size_t>(to)];
    if (!graph.directed && random.one_in(2)) std::swap(from, to);
  }
  random.shuffle(result);
  return result;
}

}  // namespace judge::input
