#pragma once

#include <optional>

#include "judge/core/input/expression.h"

namespace judge::input {

// Answers the functions degree(), edge() and path() on one graph of an input. Vertices are given by their
// labels. A label that is on no edge is a vertex without edges.
class GraphIndex {
 public:
  // Returns the index of the graph that `graph` evaluates to. An input asks about the same graph on many
  // lines, so each thread keeps its latest indexes. The result is valid until the thread's next call.
  static GraphIndex& of(const Expression& graph, const Environment& environment);

  // Returns the number of edges that leave the vertex. In an undirected graph, a loop counts twice.
  [[nodiscard]] int64_t degree(int64_t vertex) const { return std::ssize(arcs_from(vertex)); }
  [[nodiscard]] bool has_edge(int64_t from, int64_t to) const;
  // Throws EvaluationError, naming `call`, once the searches in a directed graph have taken too many steps.
  bool has_path(int64_t from, int64_t to, const Expression& call);

  // Returns the end of one of the edges that leave `from`, or nothing if there is none. `choice` is any
  // number.
  [[nodiscard]] std::optional<int64_t> neighbour(int64_t from, uint64_t choice) const;
  // Returns the start of one of the graph's edges, or nothing if there is none.
  [[nodiscard]] std::optional<int64_t> any_start(uint64_t choice) const;

 private:
  GraphIndex(Value edges, bool is_directed);

  // The following functions refer to a vertex by its rank, which is its index in `labels_`.
  [[nodiscard]] std::optional<uint32_t> rank_of(int64_t vertex) const;
  [[nodiscard]] std::span<const std::pair<uint32_t, uint32_t>> arcs_from(int64_t vertex) const;
  // Gives a new mark to every vertex that can be reached from `source`.
  void mark_from(uint32_t source);

  // This copy keeps the edges' address from being reused, so that the address identifies the graph.
  Value edges_;
  bool is_directed_;
  std::vector<int64_t> labels_;
  // The edges as sorted pairs of ranks, in both directions unless the graph is directed.
  std::vector<std::pair<uint32_t, uint32_t>> arcs_;
  // For each rank, and for one past the last, the index of its first arc.
  std::vector<size_t> first_arcs_;
  // For each rank, the number of the latest search that reached it, or 0.
  std::vector<uint32_t> marks_;
  uint32_t searches_ = 0;
  std::optional<uint32_t> latest_source_;
  int64_t steps_ = 0;
};

}  // namespace judge::input
