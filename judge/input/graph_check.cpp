#include "judge/input/graphs.h"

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

std::optional<GraphFlaw> find_repeat(const Compact& graph, bool directed) {
  std::vector<std::pair<IndexPair, size_t>> sorted;
  for (const auto& [from, to] : graph.edges) {
    if (from == to) return GraphFlaw{sorted.size(), "is not simple: this edge is a loop"};
    sorted.emplace_back(directed || from < to ? IndexPair{from, to} : IndexPair{to, from}, sorted.size());
  }
  std::ranges::sort(sorted);
  for (size_t i = 1; i < sorted.size(); ++i) {
    if (sorted[i].first == sorted[i - 1].first)
      return GraphFlaw{sorted[i].second, "is not simple: this edge appears twice"};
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

std::optional<GraphFlaw> find_wrong_parent(const Compact& graph, int64_t root) {
  std::vector<bool> has_parent(graph.labels.size());
  for (size_t i = 0; i < graph.edges.size(); ++i) {
    const size_t child = graph.edges[i].second;
    if (has_parent[child] || graph.labels[child] == root) {
      return GraphFlaw{i, fmt::format("has an edge that does not lead away from the root, vertex {}", root)};
    }
    has_parent[child] = true;
  }
  return std::nullopt;
}

}  // namespace

std::optional<GraphFlaw> find_flaw(const Graph& graph, int64_t vertices, std::span<const Value> edges) {
  const Compact small = compact(edges);
  if (graph.simple) {
    if (std::optional<GraphFlaw> flaw = find_repeat(small, graph.directed)) return flaw;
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
      return GraphFlaw{i, "has a cycle, closed by this edge"};
    if (a != b) --components;
    parent[a] = b;
  }
  if (graph.connected && components > 1)
    return GraphFlaw{{}, fmt::format("is not connected: it has {} parts", components)};
  if (graph.directed && !graph.edges) return find_wrong_parent(small, graph.base);
  if (graph.directed && graph.acyclic && has_directed_cycle(small))
    return GraphFlaw{{}, "has a directed cycle"};
  return std::nullopt;
}

}  // namespace judge::input
