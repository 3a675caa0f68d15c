#pragma once

#include "judge/input/random.h"

namespace judge::input {

using Edge = std::pair<int64_t, int64_t>;

// Builds a graph with the flags of `graph`, in one of many shapes. Vertices count from 0, and `edges` must be
// among possible_edges(). Time and memory go by the edges, not the vertices.
std::vector<Edge> make_graph(const Graph& graph, int64_t vertices, int64_t edges, Random& random);

}  // namespace judge::input
