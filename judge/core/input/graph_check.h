#pragma once

#include <span>

#include "judge/core/input/type.h"

namespace judge::input {

// The way in which a list of edges fails to be a graph of the declared kind.
struct GraphViolation {
  // The index of the offending edge, if a single edge is at fault.
  std::optional<size_t> edge;
  // The text that follows the graph's name in a message, such as "is not simple: ...".
  std::string cause;
};

// Checks the edges against the graph's flags, and returns the first violation. The ends of every edge must be
// valid vertices. Memory use is proportional to the number of edges, however many vertices there are.
std::optional<GraphViolation> find_violation(const Graph& graph, int64_t vertices,
                                             std::span<const Value> edges, const Environment& environment);

}  // namespace judge::input
