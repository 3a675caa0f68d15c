#pragma once

// Making the edges of a tree or graph. Vertices count from 0. Time and memory go by the edges, not the
// vertices.

#include "judge/core/generate/free_value_finder.h"
#include "judge/core/input/random.h"

namespace judge::input {

struct Edge {
  int64_t from = 0;
  int64_t to = 0;
  int64_t weight = -1;  // above the lightest, where the shape has one in mind
};
using Edges = std::vector<Edge>;

struct GraphRequest {
  const Graph& graph;
  int64_t vertices;
  int64_t edges;           // among possible_edges()
  int64_t max_weight = 0;  // above the lightest weight
  // Where the solution is likely to start, and to be heading.
  int64_t source = 0;
  int64_t sink = 0;
};

// Adds edges that keep a graph simple or acyclic, as its flags ask. Edges that have no direction yet, or must
// not close a cycle, go from the lower vertex to the higher.
class EdgeMaker {
 public:
  EdgeMaker(const Graph& graph, int64_t vertices, Edges& edges);

  void add_near(Edge wish);

 private:
  Edge free_near(int64_t from, int64_t to);

  const Graph& graph_;
  int64_t vertices_;
  bool upward_;
  Edges& edges_;
  FreeValueFinder taken_;
};

// The fewest vertices, from 3 on, that have room for the edges.
int64_t fewest_vertices(const GraphRequest& order);

// Different vertices in random order.
std::vector<int64_t> random_labels(int64_t count, int64_t vertices, Random& random);

}  // namespace judge::input
