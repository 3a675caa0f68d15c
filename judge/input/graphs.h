#pragma once

// Making the edges of a tree or graph, and checking them.

#include "judge/input/random.h"
#include "judge/input/type.h"

namespace judge::input {

using Edge = std::pair<int64_t, int64_t>;

// Builds a graph with the flags of `graph`, in one of many shapes. Vertices count from 0, and `edges` must be
// among possible_edges(). Time and memory go by the edges, not the vertices.
std::vector<Edge> make_graph(const Graph& graph, int64_t vertices, int64_t edges, Random& random);

struct GraphFlaw {
  std::optional<size_t> edge;  // the one that breaks a rule, if one does
  std::string cause;           // "is not simple: ..."
};

// Checks edges, whose ends are in range, against the graph's flags. Memory goes by the edges, not the
// vertices.
std::optional<GraphFlaw> find_flaw(const Graph& graph, int64_t vertices, std::span<const Value> edges);

}  // namespace judge::input
