#include "judge/core/input/graph_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace judge::input {
namespace {

using IndexPair = std::pair<size_t, size_t>;

// The graph on just the vertices that edges touch, numbered from 0.
struct Compact {
  std::vector<int64_t> labels;
  std::vector<IndexPair> edges;
};

Compact compact(std::span<const Value> edges) {
  Compact graph;
  for (const Value& edge : edges)
    graph.labels.insert(graph.labels.end(), {edge[0].number(), edge[1].number()});
  std::ranges::sort(graph.labels);
  graph.labels.erase(std::unique(graph.labels.begin(), graph.labels.end()), graph.labels.end());
  const auto number = [&](const Value& label) {
    return static_cast<size_t>(std::lower_bound(graph.labels.begin(), graph.labels.end(), label.number()) -
                               graph.labels.begin());
  };
  for (const Value& edge : edges) graph.edges.emplace_back(number(edge[0]), number(edge[1]));
  return graph;
}

std::optional<GraphViolation> find_repeat(const Compact& graph, bool directed) {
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

bool has_directed_cycle(const Compact& graph) {
  std::vector<std::vector<size_t>> successors(graph.labels.size());
  std::vector<size_t> waiting(graph.labels.size());
  for (const auto& [from, to] : graph.edges) {
    successors[from].push_back(to);
    ++waiting[to];
  }
  std::vector<size_t> order;
  for (size_t vertex = 0; vertex < waiting.size(); ++vertex) {
    if (waiting[vertex] == 0) order.push_back(vertex);
  }
  for (size_t i = 0; i < order.size(); ++i) {
    for (const size_t next : successors[order[i]]) {
      if (--waiting[next] == 0) order.push_back(next);
    }
  }
  return order.size() < waiting.size();
}

std::optional<GraphViolation> find_wrong_parent(const Compact& graph, int64_t root) {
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

// The side of each vertex that has a path from `start`, or to it: 1 or 2, by the path's length. Others have
// 0.
class Search {
 public:
  Search(const Compact& graph, bool forward, bool backward)
      : sides(graph.labels.size()), next_(sides.size()) {
    for (const auto& [from, to] : graph.edges) {
      if (forward) next_[from].push_back(to);
      if (backward) next_[to].push_back(from);
    }
  }

  // Returns how many more vertices were reached.
  int64_t spread(size_t start) {
    if (sides[start] != 0) return 0;
    sides[start] = 1;
    std::vector<size_t> queue{start};
    for (size_t i = 0; i < queue.size(); ++i) {
      for (const size_t next : next_[queue[i]]) {
        if (sides[next] != 0) continue;
        sides[next] = 3 - sides[queue[i]];
        queue.push_back(next);
      }
    }
    return std::ssize(queue);
  }

  std::vector<int> sides;

 private:
  std::vector<std::vector<size_t>> next_;
};

std::optional<GraphViolation> find_odd_cycle(const Compact& graph) {
  Search search(graph, true, true);
  for (size_t i = 0; i < graph.edges.size(); ++i) {
    const auto [from, to] = graph.edges[i];
    search.spread(from);
    if (search.sides[from] == search.sides[to])
      return GraphViolation{i, "is not bipartite: this edge is on a cycle of odd length"};
  }
  return std::nullopt;
}

// An end that is left out stands for every vertex.
std::optional<GraphViolation> find_missing_path(const Compact& graph, bool directed, int64_t vertices,
                                                std::optional<int64_t> from, std::optional<int64_t> to) {
  const auto number = [&](int64_t label) {
    return static_cast<size_t>(std::ranges::find(graph.labels, label) - graph.labels.begin());
  };
  Search search(graph, from || !directed, !from || !directed);
  const size_t start = number(from ? *from : to.value());
  const int64_t reached = start < graph.labels.size() ? search.spread(start) : 1;
  if (from && to) {
    if (from == to || (number(*to) < graph.labels.size() && search.sides[number(*to)] != 0))
      return std::nullopt;
    return GraphViolation{{}, fmt::format("has no path from vertex {} to vertex {}", *from, *to)};
  }
  if (reached >= vertices) return std::nullopt;
  return GraphViolation{{},
                        fmt::format("has no path {} vertex {} {} {} of the others", from ? "from" : "to",
                                    from ? *from : *to, from ? "to" : "from", vertices - reached)};
}

std::optional<GraphViolation> find_unreached(const Graph& graph, const Compact& small, int64_t vertices,
                                             const Environment& environment) {
  using Ends = std::pair<std::optional<int64_t>, std::optional<int64_t>>;
  std::vector<Ends> paths;
  if (graph.strong) paths = {{graph.base, std::nullopt}, {std::nullopt, graph.base}};
  const auto label = [&](const std::optional<Expression>& end) {
    return end ? std::optional(evaluate_number(*end, environment)) : std::nullopt;
  };
  if (graph.from || graph.to) paths.emplace_back(label(graph.from), label(graph.to));
  for (const auto& [from, to] : paths) {
    if (auto flaw = find_missing_path(small, graph.directed, vertices, from, to)) return flaw;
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
  const Compact small = compact(edges);
  if (graph.simple) {
    if (std::optional<GraphViolation> flaw = find_repeat(small, graph.directed)) return flaw;
  }
  std::vector<size_t> parent(small.labels.size());
  std::iota(parent.begin(), parent.end(), 0);
  const auto leader = [&](size_t vertex) {
    while (parent[vertex] != vertex) vertex = parent[vertex] = parent[parent[vertex]];
    return vertex;
  };
  int64_t components = vertices;
  for (size_t i = 0; i < small.edges.size(); ++i) {
    const size_t a = leader(small.edges[i].first);
    const size_t b = leader(small.edges[i].second);
    if (a == b && graph.acyclic && (!graph.directed || !graph.edges))
      return GraphViolation{i, "has a cycle, closed by this edge"};
    if (a != b) --components;
    parent[a] = b;
  }
  if (graph.connected && components > 1)
    return GraphViolation{{}, fmt::format("is not connected: it has {} parts", components)};
  if (graph.directed && !graph.edges) return find_wrong_parent(small, graph.base);
  if (graph.directed && graph.acyclic && has_directed_cycle(small))
    return GraphViolation{{}, "has a directed cycle"};
  const std::optional<GraphViolation> odd_cycle = graph.bipartite ? find_odd_cycle(small) : std::nullopt;
  return odd_cycle ? odd_cycle : find_unreached(graph, small, vertices, environment);
}

}  // namespace judge::input
