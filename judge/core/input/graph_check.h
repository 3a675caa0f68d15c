#pragma once

#include <span>

#include "judge/core/input/type.h"

namespace judge::input {

struct GraphViolation {
  std::optional<size_t> edge;  // the one that breaks a rule, if one does
  std::string cause;           // "is not simple: ..."
};

// Checks edges, whose ends are in range, against the graph's flags. Memory goes by the edges, not the
// vertices.
std::optional<GraphViolation> find_violation(const Graph& graph, int64_t vertices,
                                             std::span<const Value> edges, const Environment& environment);

}  // namespace judge::input
