#include "judge/core/input/graph_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace judge::input {
namespace {

using IndexPair = std::pair<size_t, size_t>;

// A graph reduced to the vertices that its edges touch, renumbered from 0. `labels` holds their original
// numbers, in ascending order.
struct CompactGraph {
  std::vector<int64_t> labels;
  std::vector<IndexPair> edges;
};

CompactGraph compact(std::span<const Value> edges) {
  CompactGraph graph;
  for (const Value& edge : edges)
    graph.labels.insert(graph.labels.end(), {edge[0].number(), edge[1].number()});
  std::ranges::sort(graph.labels);
  graph.labels.erase(std::unique(graph.labels.begin(), graph.labels.end()), graph.labels.end());
  const auto index_of = [&](const Value& label) {
    return static_cast<size_t>(std::lower_bound(graph.labels.begin(), graph.labels.end(), label.number()) -
                               graph.labels.begin());
  };
  for (const Value& edge : edges) graph.edges.emplace_back(index_of(edge[0]), index_of(edge[1]));
  return graph;
}

// Finds a loop or a repeated edge, which a simple graph may not have.
std::optional<GraphViolation> find_loop_or_duplicate(const CompactGraph& graph, bool directed) {
  std::vector<std::pair<IndexPair, size_t>> sorted;
  for (const auto& [from, to] : graph.edges) {
    if (from == to) return GraphViolation{sorted.size(), "is not simple: this edge is a loop"};
    sorted.emplace_back(directed || from < to ? IndexPair{from, to} : IndexPair{to, from}, sorted.size());
  }
  std::ranges::sort(sorted);
  for (size_t i = 1; i < sorted.size(); ++i) {
    if (sorted[i].first == sorted[i - 1].first)
      return GraphViolation{sorted[i].second, "is not simple: this edge appears twice"};
  }
  return std::nullopt;
}

// Sorts the vertices topologically (Kahn's algorithm). A vertex that is left over shows that there is a
// cycle.
bool has_directed_cycle(const CompactGraph& graph) {
  std::vector<std::vector<size_t>> successors(graph.labels.size());
  std::vector<size_t> in_degree(graph.labels.size());
  for (const auto& [from, to] : graph.edges) {
    successors[from].push_back(to);
    ++in_degree[to];
  }
  std::vector<size_t> order;
  for (size_t vertex = 0; vertex < in_degree.size(); ++vertex) {
    if (in_degree[vertex] == 0) order.push_back(vertex);
  }
  for (size_t i = 0; i < order.size(); ++i) {
    for (const size_t next : successors[order[i]]) {
      if (--in_degree[next] == 0) order.push_back(next);
    }
  }
  return order.size() < in_degree.size();
}

// Checks that the edges of a directed tree lead away from the root: no vertex has two incoming edges, and the
// root has none.
std::optional<GraphViolation> find_wrong_parent(const CompactGraph& graph, int64_t root) {
  std::vector<bool> has_parent(graph.labels.size());
  for (size_t i = 0; i < graph.edges.size(); ++i) {
    const size_t child = graph.edges[i].second;
    if (has_parent[child] || graph.labels[child] == root) {
      return GraphViolation{
          i, fmt::format("has an edge that does not lead away from the root, vertex {}", root)};
    }
    has_parent[child] = true;
  }
  return std::nullopt;
}

enum class Follow { forward, backward, both_ways };

// A breadth-first search that two-colours the vertices that it reaches, by the parity of their distance from
// the start. It serves to check both reachability and that a graph is bipartite.
class ColouringSearch {
 public:
  ColouringSearch(const CompactGraph& graph, Follow follow)
      : colours(graph.labels.size()), neighbours_(colours.size()) {
    for (const auto& [from, to] : graph.edges) {
      if (follow != Follow::backward) neighbours_[from].push_back(to);
      if (follow != Follow::forward) neighbours_[to].push_back(from);
    }
  }

  // Colours every uncoloured vertex that can be reached from `start`, and returns how many there were.
  int64_t colour_from(size_t start) {
    if (colours[start] != 0) return 0;
    colours[start] = 1;
    std::vector<size_t> queue{start};
    for (size_t i = 0; i < queue.size(); ++i) {
      for (const size_t next : neighbours_[queue[i]]) {
        if (colours[next] != 0) continue;
        colours[next] = colours[queue[i]] == 1 ? 2 : 1;
        queue.push_back(next);
      }
    }
    return std::ssize(queue);
  }

  // The colour of each vertex: 1 or 2, or 0 if the search has not reached the vertex.
  std::vector<int> colours;

 private:
  std::vector<std::vector<size_t>> neighbours_;
};

std::optional<GraphViolation> find_odd_cycle(const CompactGraph& graph) {
  ColouringSearch search(graph, Follow::both_ways);
  for (size_t i = 0; i < graph.edges.size(); ++i) {
    const auto [from, to] = graph.edges[i];
    search.colour_from(from);
    if (search.colours[from] == search.colours[to])
      return GraphViolation{i, "is not bipartite: this edge is on a cycle of odd length"};
  }
  return std::nullopt;
}

// Checks that there is a path from `from` to `to`. One of the two may be empty, which stands for every
// vertex.
std::optional<GraphViolation> find_missing_path(const CompactGraph& graph, bool directed, int64_t vertices,
                                                std::optional<int64_t> from, std::optional<int64_t> to) {
  const auto index_of = [&](int64_t label) {
    return static_cast<size_t>(std::ranges::find(graph.labels, label) - graph.labels.begin());
  };
  Follow follow = Follow::both_ways;
  if (directed) follow = from ? Follow::forward : Follow::backward;
  ColouringSearch search(graph, follow);
  const size_t start = index_of(from ? *from : to.value());
  const int64_t reached = start < graph.labels.size() ? search.colour_from(start) : 1;
  if (from && to) {
    if (from == to || (index_of(*to) < graph.labels.size() && search.colours[index_of(*to)] != 0))
      return std::nullopt;
    return GraphViolation{{}, fmt::format("has no path from vertex {} to vertex {}", *from, *to)};
  }
  if (reached >= vertices) return std::nullopt;
  const int64_t unreached = vertices - reached;
  if (from)
    return GraphViolation{{},
                          fmt::format("has no path from vertex {} to {} of the others", *from, unreached)};
  return GraphViolation{{}, fmt::format("has no path to vertex {} from {} of the others", *to, unreached)};
}

// Checks the paths that `strong`, `from=` and `to=` require. A graph is strongly connected if its first
// vertex has a path to every vertex, and a path from every vertex.
std::optional<GraphViolation> find_unreached(const Graph& graph, const CompactGraph& compacted,
                                             int64_t vertices, const Environment& environment) {
  using Ends = std::pair<std::optional<int64_t>, std::optional<int64_t>>;
  std::vector<Ends> paths;
  if (graph.strong) paths = {{graph.base, std::nullopt}, {std::nullopt, graph.base}};
  const auto label = [&](const std::optional<Expression>& end) {
    return end ? std::optional(evaluate_number(*end, environment)) : std::nullopt;
  };
  if (graph.from || graph.to) paths.emplace_back(label(graph.from), label(graph.to));
  for (const auto& [from, to] : paths) {
    if (auto violation = find_missing_path(compacted, graph.directed, vertices, from, to)) return violation;
  }
  return std::nullopt;
}

}  // namespace

std::optional<GraphViolation> find_violation(const Graph& graph, int64_t vertices,
                                             std::span<const Value> edges, const Environment& environment) {
  for (size_t i = 0; graph.no_loops && i < edges.size(); ++i) {
    if (edges[i][0] == edges[i][1]) return GraphViolation{i, "has a loop"};
    if (graph.ordered && edges[i][0] > edges[i][1])
      return GraphViolation{i, "has an edge with its higher end first"};
  }
  const CompactGraph compacted = compact(edges);
  if (graph.simple) {
    if (std::optional<GraphViolation> violation = find_loop_or_duplicate(compacted, graph.directed))
      return violation;
  }
  // Union-find counts the connected components, and notices an edge that closes an undirected cycle.
  std::vector<size_t> parent(compacted.labels.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto find_root = [&](size_t vertex) {
    while (parent[vertex] != vertex) {
      parent[vertex] = parent[parent[vertex]];
      vertex = parent[vertex];
    }
    return vertex;
  };
  int64_t components = vertices;
  for (size_t i = 0; i < compacted.edges.size(); ++i) {
    const size_t a = find_root(compacted.edges[i].first);
    const size_t b = find_root(compacted.edges[i].second);
    if (a == b && graph.acyclic && (!graph.directed || !graph.edges))
      return GraphViolation{i, "has a cycle, closed by this edge"};
    if (a != b) --components;
    parent[a] = b;
  }
  if (graph.connected && components > 1)
    return GraphViolation{{}, fmt::format("is not connected: it has {} parts", components)};
  if (graph.directed && !graph.edges) return find_wrong_parent(compacted, graph.base);
  if (graph.directed && graph.acyclic && has_directed_cycle(compacted))
    return GraphViolation{{}, "has a directed cycle"};
  const std::optional<GraphViolation> odd_cycle = graph.bipartite ? find_odd_cycle(compacted) : std::nullopt;
  return odd_cycle ? odd_cycle : find_unreached(graph, compacted, vertices, environment);
}

}  // namespace judge::input
