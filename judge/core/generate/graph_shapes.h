#pragma once

// The shapes of trees and graphs in generation 2. A shape builds a skeleton, such as a path or a grid.
// shaped_graph() then directs its edges, adds more edges up to the requested count, and labels the vertices.

#include "judge/core/generate/graphs.h"
#include "judge/core/generate/shape_chooser.h"

namespace judge::input {

// A tree shape returns the parent of `vertex` in a tree of about `size` vertices. Vertex 0 is the root, and a
// parent always has a lower number than its child.
using TreeShape = int64_t (*)(int64_t vertex, int64_t size, uint64_t salt, Random& random);
const ShapeMenu<TreeShape>& tree_shapes();

// A graph that a shape builds one vertex at a time, by linking the newest vertex to earlier ones. The
// skeleton ignores any link that would repeat an edge, break the graph's flags or exceed the number of edges,
// so shapes need not check for that.
class GraphSkeleton {
 public:
  GraphSkeleton(const GraphRequest& request, int64_t max_edges, Random& source);

  // Starts the next vertex. Returns false if the vertices or the edges are used up.
  bool grow();
  // Adds an edge from an earlier vertex to the newest vertex, if that is allowed. `weight` is as in
  // Edge::weight.
  void link(int64_t from, Int128 weight = -1);
  // Adds an edge from the newest vertex back to an earlier one. In a directed acyclic graph, the edge points
  // forward instead.
  void link_back(int64_t to);
  // Returns how many vertices the shape can cover if each takes this many edges. If the graph must be
  // connected, one edge is set aside for each of the other vertices.
  [[nodiscard]] int64_t vertex_count_at(int64_t edges_each) const;
  [[nodiscard]] int64_t room() const { return max_edges_ - std::ssize(edges); }
  [[nodiscard]] int64_t earlier() const { return random.within({0, vertex - 1}); }

  // The newest vertex.
  int64_t vertex = 0;
  Edges edges;
  // The side of each vertex in a bipartite graph. A vertex's first edge puts it opposite that neighbour.
  std::vector<bool> sides{false};
  int64_t max_weight;
  // A random number that is fixed for the whole graph, from which a shape derives its parameters.
  uint64_t salt = 0;
  // The tree shape to follow, if the graph shape is "tree".
  ChosenShape<TreeShape> tree{};
  Random& random;

 private:
  const Graph& graph_;
  int64_t max_vertices_;
  int64_t max_edges_;
  // The vertex that the newest vertex's first edge comes from.
  int64_t first_from_ = -1;
  // For each vertex, the latest vertex that linked to it with an edge other than its first. Together with
  // `first_from_`, this detects a repeated edge in constant time.
  std::vector<int64_t> linked_to_{0};
};

// A graph shape adds the edges of the skeleton's newest vertex. It is called once for each vertex after
// vertex 0.
using GraphShape = void (*)(GraphSkeleton&);
const ShapeMenu<GraphShape>& graph_shapes();

// The edges of a finished tree or graph, with their final labels and in their final order.
struct ShapedGraph {
  Edges edges;
  // For a tree with shuffled labels, a function that lists the vertices by their distance from one end of a
  // longest path. It is a function so that the list is only computed if queries need it. It is null for other
  // graphs.
  std::function<std::vector<int64_t>()> vertices_by_distance;
};
// Builds the requested tree or graph, in the shapes that the chooser picks for this slot.
ShapedGraph shaped_graph(const GraphRequest& request, ShapeChooser& chooser, Slot slot, Random& random);
// Returns the shape categories that shaped_graph() chooses from.
std::vector<const ShapeCategory*> graph_categories();

}  // namespace judge::input
