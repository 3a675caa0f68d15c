#include "judge/core/generate/graphs.h"

#include <numeric>

namespace judge::input {
namespace {

// EdgeMaker uses row 0 of its FreeValueFinder for the vertices that have no unused outgoing edge left, and
// row v + 1 for the ends of the edges from vertex v.
constexpr uint64_t kRowOfFullVertices = 0;

uint64_t row_of_ends(int64_t from) { return static_cast<uint64_t>(from) + 1; }

}  // namespace

EdgeMaker::EdgeMaker(const Graph& graph, int64_t vertices, Edges& edges)
    : graph_(graph), vertices_(vertices), upward_(!graph.directed || graph.acyclic), edges_(edges) {
  if (!graph.simple) return;
  for (const Edge& edge : edges) taken_.take(row_of_ends(edge.from), edge.to);
}

void EdgeMaker::add_near(Edge preferred) {
  auto& [from, to, weight] = preferred;
  if (upward_ && from > to) std::swap(from, to);
  if ((graph_.acyclic || graph_.no_loops) && from == to) {
    if (to == vertices_ - 1) {
      --from;
    } else {
      ++to;
    }
  }
  edges_.push_back(graph_.simple ? free_near(from, to) : preferred);
}

Edge EdgeMaker::free_near(int64_t from, int64_t to) {
  const Bounds starts{0, vertices_ - (upward_ ? 2 : 1)};
  while (true) {
    from = taken_.find(kRowOfFullVertices, starts, starts.clamp(from)).value();
    // A simple graph has no loops, so a vertex is never a free end for itself.
    if (!upward_) taken_.take(row_of_ends(from), from);
    const Bounds ends{upward_ ? from + 1 : 0, vertices_ - 1};
    if (const std::optional<int64_t> end = taken_.find(row_of_ends(from), ends, ends.clamp(to))) {
      taken_.take(row_of_ends(from), *end);
      return {from, *end};
    }
    taken_.take(kRowOfFullVertices, from);
  }
}

int64_t fewest_vertices(const GraphRequest& request) {
  int64_t fewest = std::min<int64_t>(request.vertices, 3);
  while (possible_edges(request.graph, fewest).high < request.edges) ++fewest;
  return fewest;
}

std::vector<int64_t> random_labels(int64_t count, int64_t vertices, Random& random) {
  std::vector<int64_t> labels(static_cast<size_t>(count));
  std::iota(labels.begin(), labels.end(), 0);
  if (count < vertices) {
    FreeValueFinder unused;
    for (int64_t& label : labels) {
      label = unused.find(0, {0, vertices - 1}, random.within({0, vertices - 1})).value();
      unused.take(0, label);
    }
  }
  random.shuffle(labels);
  return labels;
}

}  // namespace judge::input
