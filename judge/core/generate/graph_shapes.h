#pragma once

// Generation 2's trees and graphs.

#include "judge/core/generate/graphs.h"
#include "judge/core/generate/shape_chooser.h"

namespace judge::input {

// The parent of a vertex, which is below it, in a tree of about `size` vertices.
using TreeShape = int64_t (*)(int64_t vertex, int64_t size, uint64_t salt, Random& random);
const ShapeMenu<TreeShape>& tree_shapes();

// A graph that grows a vertex at a time. The first edge of each keeps it connected, and none is repeated.
class GraphSkeleton {
 public:
  GraphSkeleton(const GraphRequest& order, int64_t max_edges, Random& source);

  // Starts the next vertex, if there is room.
  bool grow();
  // Adds an edge from an earlier vertex to this one, if there is room and the graph's flags allow it.
  void link(int64_t from, Int128 weight = -1);
  // The same in the other direction, where that makes a difference.
  void link_back(int64_t to);
  // How many vertices can have this many edges each.
  [[nodiscard]] int64_t size_at(int64_t edges_each) const;
  [[nodiscard]] int64_t room() const { return max_edges_ - std::ssize(edges); }
  [[nodiscard]] int64_t earlier() const { return random.within({0, vertex - 1}); }

  int64_t vertex = 0;
  Edges edges;
  std::vector<bool> sides{false};  // alternate along each vertex's first edge
  int64_t max_weight;
  uint64_t salt = 0;
  ChosenShape<TreeShape> tree{};
  Random& random;

 private:
  const Graph& graph_;
  int64_t max_vertices_;
  int64_t max_edges_;
  int64_t first_from_ = -1;            // of the newest vertex
  std::vector<int64_t> linked_to_{0};  // by vertex, the latest that it has a later edge to
};

// Gives the newest vertex its edges.
using GraphShape = void (*)(GraphSkeleton&);
const ShapeMenu<GraphShape>& graph_shapes();

struct ShapedGraph {
  Edges edges;
  // For a tree whose labels hide it, works out the vertices from one end of its longest path to the other.
  std::function<std::vector<int64_t>()> by_depth;
};
ShapedGraph shaped_graph(const GraphRequest& order, ShapeChooser& choices, Slot slot, Random& random);
std::vector<const ShapeCategory*> graph_categories();

}  // namespace judge::input
