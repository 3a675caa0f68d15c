#include "judge/input/graphs.h"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "judge/input/vacancies.h"

namespace judge::input {
namespace {

enum class TreeShape { recursive, path, star, caterpillar, binary, deep, broom, count };
enum class EdgeShape { uniform, local, hub, two_halves, bipartite, count };

template <typename Shape>
Shape any_shape(Random& random) {
  return random.one_in(3) ? Shape{} : static_cast<Shape>(random.below(static_cast<size_t>(Shape::count)));
}

// Each vertex hangs from a lower one.
std::vector<Edge> make_tree(int64_t vertices, Random& random) {
  const auto shape = any_shape<TreeShape>(random);
  const int64_t spine = std::max<int64_t>(1, vertices / 2);
  std::vector<Edge> edges;
  for (int64_t child = 1; child < vertices; ++child) {
    Bounds parents{child - 1, child - 1};
    if (shape == TreeShape::recursive) parents.low = 0;
    if (shape == TreeShape::star) parents = {0, 0};
    if (shape == TreeShape::caterpillar && child >= spine) parents = {0, spine - 1};
    if (shape == TreeShape::broom && child >= spine) parents = {spine - 1, spine - 1};
    if (shape == TreeShape::binary) parents = {(child - 1) / 2, (child - 1) / 2};
    if (shape == TreeShape::deep) parents.low = std::max<int64_t>(0, child - 4);
    edges.emplace_back(random.within(parents), child);
  }
  return edges;
}

Edge wish_edge(EdgeShape shape, int64_t vertices, Random& random) {
  const int64_t half = vertices / 2;
  const int64_t from =
      random.within({0, shape == EdgeShape::hub ? std::min<int64_t>(1, vertices - 1) : vertices - 1});
  Bounds ends{0, vertices - 1};
  if (shape == EdgeShape::local) ends = ends.within({from - 3, from + 3});
  if ((shape == EdgeShape::two_halves || shape == EdgeShape::bipartite) && half > 0) {
    ends =
        (from < half) == (shape == EdgeShape::two_halves) ? Bounds{0, half - 1} : Bounds{half, vertices - 1};
  }
  return {from, random.within(ends)};
}

// Edges that have no direction yet, or must not close a cycle, go from the lower vertex to the higher.
class EdgeMaker {
 public:
  EdgeMaker(const Graph& graph, int64_t vertices, std::vector<Edge>& edges)
      : graph_(graph), vertices_(vertices), upward_(!graph.directed || graph.acyclic), edges_(edges) {
    if (!graph.simple) return;
    for (const auto& [from, to] : edges) taken_.take(row(from), to);
  }

  void add_near(Edge wish) {
    auto [from, to] = wish;
    if (upward_ && from > to) std::swap(from, to);
    if (graph_.acyclic && from == to) to == vertices_ - 1 ? --from : ++to;
    if (graph_.simple) std::tie(from, to) = free_near(from, to);
    edges_.emplace_back(from, to);
  }

 private:
  static constexpr uint64_t kFullStarts = 0;
  static uint64_t row(int64_t from) { return static_cast<uint64_t>(from) + 1; }

  Edge free_near(int64_t from, int64_t to) {
    const Bounds starts{0, vertices_ - (upward_ ? 2 : 1)};
    while (true) {
      from = taken_.find(kFullStarts, starts, starts.nearest(from)).value();
      if (!upward_) taken_.take(row(from), from);
      const Bounds ends{upward_ ? from + 1 : 0, vertices_ - 1};
      if (const std::optional<int64_t> end = taken_.find(row(from), ends, ends.nearest(to))) {
        taken_.take(row(from), *end);
        return {from, *end};
      }
      taken_.take(kFullStarts, from);
    }
  }

  const Graph& graph_;
  int64_t vertices_;
  bool upward_;
  std::vector<Edge>& edges_;
  Vacancies taken_;
};

// How many vertices the edges are drawn among. The fewest that have room for them make a dense graph.
int64_t active_vertices(const Graph& graph, int64_t vertices, int64_t edges, Random& random) {
  if (graph.connected) return vertices;
  if (!random.one_in(5)) return std::min(vertices, 2 * edges + 1);
  int64_t fewest = std::min<int64_t>(vertices, 3);
  while (possible_edges(graph, fewest).high < edges) ++fewest;
  return fewest;
}

std::vector<int64_t> random_labels(int64_t count, int64_t vertices, Random& random) {
  std::vector<int64_t> labels(static_cast<size_t>(count));
  std::iota(labels.begin(), labels.end(), 0);
  if (count < vertices) {
    Vacancies unused;
    for (int64_t& label : labels) {
      label = unused.find(0, {0, vertices - 1}, random.within({0, vertices - 1})).value();
      unused.take(0, label);
    }
  }
  random.shuffle(labels);
  return labels;
}

}  // namespace

std::vector<Edge> make_graph(const Graph& graph, int64_t vertices, int64_t edges, Random& random) {
  const int64_t active = active_vertices(graph, vertices, edges, random);
  const auto wanted = static_cast<size_t>(edges);
  const bool rooted = graph.directed && !graph.edges;
  std::vector<Edge> result;
  const bool spanned = graph.connected || (graph.acyclic && !graph.directed) || random.one_in(3);
  if (spanned) result = make_tree(active, random);
  if (result.size() > wanted) {
    random.shuffle(result);
    result.resize(wanted);
  }
  if (graph.directed && !graph.acyclic && random.one_in(2)) {
    for (Edge& edge : result) {
      if (random.one_in(2)) std::swap(edge.first, edge.second);
    }
  }
  if (result.size() < wanted) {
    EdgeMaker maker(graph, active, result);
    const auto shape = any_shape<EdgeShape>(random);
    while (result.size() < wanted) maker.add_near(wish_edge(shape, active, random));
  }

  // Left in order, a path is as deep as can be for a solution that starts from the first vertex.
  if (result.empty() || random.one_in(4)) return result;
  std::vector<int64_t> labels = random_labels(active, vertices, random);
  if (rooted) std::swap(labels.front(), *std::ranges::find(labels, 0));
  for (auto& [from, to] : result) {
    from = labels[static_cast<size_t>(from)];
    to = labels[static_cast<size_t>(to)];
    if (!graph.directed && random.one_in(2)) std::swap(from, to);
  }
  random.shuffle(result);
  return result;
}

}  // namespace judge::input
