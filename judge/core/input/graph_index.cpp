#include "judge/core/input/graph_index.h"

#include <algorithm>
#include <list>
#include <numeric>

namespace judge::input {

GraphIndex& GraphIndex::of(const Expression& graph, const Environment& environment) {
  constexpr size_t kMaxKept = 3;
  thread_local std::list<GraphIndex> kept;
  Value edges = evaluate(graph, environment);
  for (GraphIndex& index : kept) {
    if (index.edges_.items().data() == edges.items().data()) return index;
  }
  if (kept.size() == kMaxKept) kept.pop_front();
  return kept.emplace_back(GraphIndex(std::move(edges), graph.static_type.directed));
}

GraphIndex::GraphIndex(Value edges, bool is_directed) : edges_(std::move(edges)), is_directed_(is_directed) {
  for (const Value& edge : edges_.items())
    labels_.insert(labels_.end(), {edge[0].number(), edge[1].number()});
  std::ranges::sort(labels_);
  labels_.erase(std::unique(labels_.begin(), labels_.end()), labels_.end());
  for (const Value& edge : edges_.items()) {
    const auto [from, to] =
        arcs_.emplace_back(rank_of(edge[0].number()).value(), rank_of(edge[1].number()).value());
    if (!is_directed) arcs_.emplace_back(to, from);
  }
  std::ranges::sort(arcs_);
  first_arcs_.resize(labels_.size() + 1);
  for (const auto& arc : arcs_) ++first_arcs_[arc.first + 1];
  std::partial_sum(first_arcs_.begin(), first_arcs_.end(), first_arcs_.begin());
  marks_.resize(labels_.size());
}

std::optional<uint32_t> GraphIndex::rank_of(int64_t vertex) const {
  const auto found = std::ranges::lower_bound(labels_, vertex);
  if (found == labels_.end() || *found != vertex) return std::nullopt;
  return static_cast<uint32_t>(found - labels_.begin());
}

std::span<const std::pair<uint32_t, uint32_t>> GraphIndex::arcs_from(int64_t vertex) const {
  const std::optional<uint32_t> rank = rank_of(vertex);
  if (!rank) return {};
  return std::span(arcs_).subspan(first_arcs_[*rank], first_arcs_[*rank + 1] - first_arcs_[*rank]);
}

bool GraphIndex::has_edge(int64_t from, int64_t to) const {
  const std::optional<uint32_t> end = rank_of(to);
  return end && std::ranges::binary_search(arcs_from(from), *end, {}, &std::pair<uint32_t, uint32_t>::second);
}

void GraphIndex::mark_from(uint32_t source) {
  latest_source_ = source;
  marks_[source] = ++searches_;
  for (std::vector<uint32_t> open{source}; !open.empty();) {
    const uint32_t from = open.back();
    open.pop_back();
    for (size_t arc = first_arcs_[from]; arc < first_arcs_[from + 1]; ++arc, ++steps_) {
      const uint32_t to = arcs_[arc].second;
      if (std::exchange(marks_[to], searches_) != searches_) open.push_back(to);
    }
  }
}

bool GraphIndex::has_path(int64_t from, int64_t to, const Expression& call) {
  constexpr int64_t kMaxSteps = 300'000'000;
  const std::optional<uint32_t> source = rank_of(from);
  const std::optional<uint32_t> target = rank_of(to);
  if (from == to || !source || !target) return from == to;
  if (steps_ > kMaxSteps)
    throw EvaluationError(call,
                          "is asked too often of a large directed graph, where each start needs a search");
  // In an undirected graph a mark stands for a component, so it stays valid.
  if (is_directed_ ? latest_source_ != source : marks_[*source] == 0) mark_from(*source);
  return marks_[*source] == marks_[*target];
}

std::optional<int64_t> GraphIndex::neighbour(int64_t from, uint64_t choice) const {
  const auto arcs = arcs_from(from);
  if (arcs.empty()) return std::nullopt;
  return labels_[arcs[choice % arcs.size()].second];
}

std::optional<int64_t> GraphIndex::any_start(uint64_t choice) const {
  if (arcs_.empty()) return std::nullopt;
  return labels_[arcs_[choice % arcs_.size()].first];
}

}  // namespace judge::input
