#pragma once

#include "../onions/reference.h"

namespace wire_connections {

// Each gap between dots must be crossed by as many wires as one colour leads by on its left. Matching the
// dots as brackets crosses it exactly that often, so it is optimal. O(n)
inline wires::Wiring reference(const wires::Board& board) { return onions::reference(board).second; }

}  // namespace wire_connections
