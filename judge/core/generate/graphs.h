#pragma once

// The parts of graph generation that all generations share. Vertices are numbered from 0 here. Time and
// memory are proportional to the number of edges, however many vertices there are.

#include "judge/core/generate/free_value_finder.h"
#include "judge/core/input/random.h"

namespace judge::input {

struct Edge {
  int64_t from = 0;
  int64_t to = 0;
  // The weight that the graph's shape suggests, as an offset above the lightest non-negative weight, or -1
  // for no suggestion.
  int64_t weight = -1;
};
using Edges = std::vector<Edge>;

// The tree or graph that the generator asks a Distribution for.
struct GraphRequest {
  const Graph& graph;
  int64_t vertices;
  // The exact number of edges, which must be within possible_edges().
  int64_t edges;
  // The largest value that Edge::weight may have.
  int64_t max_weight = 0;
  // The vertex at which a solution is likely to start its search, and the vertex that it is likely to look
  // for.
  int64_t source = 0;
  int64_t sink = 0;
};

// Adds edges to a graph while keeping it simple, acyclic or free of loops, as its flags require. In an
// undirected or acyclic graph, every edge goes from its lower vertex to its higher one.
class EdgeMaker {
 public:
  EdgeMaker(const Graph& graph, int64_t vertices, Edges& edges);

  // Adds the preferred edge or, if the graph's flags forbid it, a nearby edge that they allow. There must be
  // room for one more edge.
  void add_near(Edge preferred);

 private:
  // Takes and returns an unused edge, with ends as close after `from` and `to` as possible.
  Edge free_near(int64_t from, int64_t to);

  const Graph& graph_;
  int64_t vertices_;
  // Whether every edge must go from a lower vertex to a higher one.
  bool upward_;
  Edges& edges_;
  FreeValueFinder taken_;
};

// Returns the smallest number of vertices that has room for the requested edges. It is at least 3, unless the
// request has fewer vertices than that.
int64_t fewest_vertices(const GraphRequest& request);

// Returns `count` distinct numbers below `vertices`, in random order.
std::vector<int64_t> random_labels(int64_t count, int64_t vertices, Random& random);

}  // namespace judge::input
