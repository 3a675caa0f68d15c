// Turns a shape's skeleton into a finished graph: it directs the edges, adds more of them up to the requested
// count, and labels the vertices.

#include <algorithm>
#include <numeric>

#include "judge/core/generate/graph_shapes.h"

namespace judge::input {
namespace {

// How the edges of a directed graph point, relative to the order in which the skeleton grew. `both` adds the
// reverse of each edge, and `back_edges` reverses only about three of them.
enum class Direction { random, forward, backward, both, back_edges };
// How the vertices are numbered and the edges listed. `ordered` and `reversed` follow the order in which the
// skeleton grew. `random` and `ends` shuffle both, but `ends` always puts the source and the sink at the two
// ends of the shape.
enum class Labels { random, ordered, reversed, ends };

const ShapeMenu<Direction> kDirections{"direction",
                                       {{"random", Direction::random},
                                        {"forward", Direction::forward},
                                        {"backward", Direction::backward},
                                        {"both", Direction::both},
                                        {"back-edges", Direction::back_edges}}};
const ShapeMenu<Labels> kLabels{"labels",
                                {{"random", Labels::random},
                                 {"ordered", Labels::ordered},
                                 {"reversed", Labels::reversed},
                                 {"ends", Labels::ends}}};

GraphShape graph_shape_named(std::string_view name) {
  const ShapeMenu<GraphShape>& menu = graph_shapes();
  return menu.functions[static_cast<size_t>(std::ranges::find(menu.shapes, name) - menu.shapes.begin())];
}

// Returns the labels of a tree's vertices, sorted by distance from the deepest vertex. The first and the last
// are then the ends of a longest path. Every parent must have a lower index than its children.
std::vector<int64_t> by_distance_from_deepest(const std::vector<size_t>& parent,
                                              const std::vector<int64_t>& labels) {
  const size_t vertices = parent.size();
  std::vector<size_t> distance(vertices);
  for (size_t v = 1; v < vertices; ++v) distance[v] = distance[parent[v]] + 1;
  // `distance` holds depths so far. Reuse it for distances from the deepest vertex, starting with that
  // vertex's ancestors.
  auto ancestor = static_cast<size_t>(std::ranges::max_element(distance) - distance.begin());
  std::ranges::fill(distance, SIZE_MAX);
  for (size_t steps = 0; distance[ancestor] == SIZE_MAX; ancestor = parent[ancestor])
    distance[ancestor] = steps++;
  // Every other vertex is one step further away than its parent. A counting sort then orders the vertices.
  std::vector<size_t> next(vertices + 1);
  for (size_t v = 0; v < vertices; ++v) {
    if (distance[v] == SIZE_MAX) distance[v] = distance[parent[v]] + 1;
    ++next[distance[v] + 1];
  }
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<int64_t> sorted(vertices);
  for (size_t v = 0; v < vertices; ++v) sorted[next[distance[v]]++] = labels[v];
  return sorted;
}

// Builds one tree or graph. Until label() runs, vertices are numbered in the order in which the skeleton
// grew.
class GraphBuilder {
 public:
  GraphBuilder(const GraphRequest& request, ShapeChooser& chooser, Slot slot, Random& random)
      : request_(request), graph_(request.graph), chooser_(chooser), slot_(slot), random_(random) {}

  ShapedGraph build() && {
    const bool may_choose_direction = graph_.directed && !graph_.acyclic && !graph_.strong;
    if (may_choose_direction) direction_ = chooser_.choose(kDirections, slot_).function;
    // Only forward edges guarantee the paths that `from=` and `to=` require.
    const bool needs_paths = graph_.from || graph_.to;
    if (needs_paths && direction_ != Direction::back_edges) direction_ = Direction::forward;
    // Doubling every edge would leave too few edges to connect the graph.
    if (direction_ == Direction::both && graph_.is_spanned() && request_.edges / 2 < request_.vertices)
      direction_ = Direction::forward;
    build_skeleton();
    direct_edges();
    if (graph_.bipartite) {
      add_edges_between_sides();
    } else {
      add_random_edges();
    }
    label();
    if (graph_.ordered && graph_.directed && graph_.from && graph_.to) lead_to_sink();
    return std::move(result_);
  }

 private:
  // Chooses a shape, replaces it if it cannot satisfy the graph's flags, and grows its skeleton.
  void build_skeleton() {
    ChosenShape<GraphShape> shape =
        graph_.edges ? chooser_.choose(graph_shapes(), slot_) : ChosenShape<GraphShape>{};
    const bool is_forest = graph_.acyclic && !graph_.directed;
    const bool needs_tree = graph_.is_spanned() || graph_.from || is_forest;
    GraphRequest skeleton_request = request_;
    if (!graph_.is_spanned() && !is_forest && shape.function == nullptr) {
      // A shape without a skeleton only decides how many vertices the random edges are spread over.
      int64_t preferred = 2 * request_.edges + 1;
      if (shape.name == "core") preferred = request_.edges / 3;
      if (shape.name == "dense") preferred = 0;
      skeleton_request.vertices = std::clamp(preferred, fewest_vertices(request_), request_.vertices);
    }
    if (!graph_.edges || is_forest || (needs_tree && (shape.function == nullptr || shape.name == "pieces")))
      shape.function = graph_shape_named("tree");
    if (graph_.strong) shape.function = graph_shape_named("ears");
    GraphSkeleton skeleton(skeleton_request,
                           direction_ == Direction::both ? request_.edges / 2 : request_.edges, random_);
    skeleton.salt = shape.salt;
    if (shape.function == graph_shape_named("tree")) skeleton.tree = chooser_.choose(tree_shapes(), slot_);
    // A bipartite graph with many edges needs two sides of equal size to have room for them, and a path gives
    // such sides.
    const bool crowded = graph_.bipartite && graph_.simple && request_.edges >= request_.vertices;
    if (crowded) shape.function = [](GraphSkeleton& path) { path.link(path.vertex - 1); };
    while (shape.function != nullptr && skeleton.grow()) shape.function(skeleton);
    edges_ = std::move(skeleton.edges);
    sides_ = std::move(skeleton.sides);
    last_vertex_ = skeleton.vertex;
    active_vertices_ = shape.function == nullptr ? std::min(skeleton_request.vertices, 2 * request_.edges + 1)
                                                 : last_vertex_ + 1;
    if (shape.function == nullptr) last_vertex_ = active_vertices_ - 1;
    if (std::ssize(edges_) < request_.edges && !is_forest)
      active_vertices_ = std::max(active_vertices_, fewest_vertices(request_));
  }

  // Gives the skeleton's edges their directions, according to `direction_`.
  void direct_edges() {
    const size_t skeleton_size = edges_.size();
    for (size_t i = 0; i < skeleton_size; ++i) {
      Edge& edge = edges_[i];
      if (!graph_.directed && edge.from > edge.to) std::swap(edge.from, edge.to);
      // Reversing or doubling an edge whose reverse is already in the skeleton would repeat an edge. A
      // backward edge may be such a reverse.
      const bool has_twin = edge.from > edge.to || has_twin_after(i, skeleton_size);
      if (has_twin) continue;
      if (direction_ == Direction::both) edges_.push_back({edge.to, edge.from, edge.weight});
      const bool is_reversed = direction_ == Direction::backward ||
                               (direction_ == Direction::random && random_.one_in(2)) ||
                               (direction_ == Direction::back_edges && !graph_.from && !graph_.to &&
                                random_.one_in(skeleton_size / 3 + 1));
      if (is_reversed) std::swap(edges_[i].from, edges_[i].to);
    }
  }

  // Returns whether the reverse of edge `index` follows it, before `end`. The edges of one vertex are
  // consecutive, with its backward edges last, so only the next few edges need checking.
  [[nodiscard]] bool has_twin_after(size_t index, size_t end) const {
    constexpr size_t kLookAhead = 8;
    for (size_t i = index + 1; i < std::min(end, index + kLookAhead) && graph_.directed; ++i) {
      if (edges_[i].from == edges_[index].to && edges_[i].to == edges_[index].from) return true;
    }
    return false;
  }

  // Adds random edges until the graph has the requested number.
  void add_random_edges() {
    if (std::ssize(edges_) == request_.edges) return;
    EdgeMaker maker(graph_, active_vertices_, edges_);
    const bool is_local = !edges_.empty() && (direction_ != Direction::random || random_.one_in(2));
    while (std::ssize(edges_) < request_.edges) {
      Edge preferred{random_.within({0, active_vertices_ - 1})};
      // Edges between nearby vertices create no shortcuts, so the shape keeps its long paths.
      preferred.to = random_.within(
          is_local ? Bounds{0, active_vertices_ - 1}.intersect({preferred.from - 4, preferred.from + 4})
                   : Bounds{0, active_vertices_ - 1});
      if (direction_ == Direction::forward && preferred.from > preferred.to && !graph_.strong)
        std::swap(preferred.from, preferred.to);
      maker.add_near(preferred);
    }
  }

  // Adds random edges between the two sides of a bipartite graph until it has the requested number. Each
  // possible edge is numbered as (index on side 0) * width + (index on side 1).
  void add_edges_between_sides() {
    if (std::ssize(edges_) == request_.edges) return;
    std::array<std::vector<int64_t>, 2> members;
    std::vector<int64_t> place(static_cast<size_t>(active_vertices_));
    sides_.resize(std::min(sides_.size(), place.size()));
    while (sides_.size() < place.size()) sides_.push_back(!sides_.back());
    for (size_t v = 0; v < place.size(); ++v) {
      place[v] = std::ssize(members.at(sides_[v] ? 1 : 0));
      members.at(sides_[v] ? 1 : 0).push_back(static_cast<int64_t>(v));
    }
    const int64_t width = std::ssize(members[1]);
    FreeValueFinder pairs;
    for (const Edge& edge : edges_) {
      auto [left, right] = std::pair(static_cast<size_t>(edge.from), static_cast<size_t>(edge.to));
      if (sides_[left]) std::swap(left, right);
      pairs.take(0, place[left] * width + place[right]);
    }
    const Bounds all{0, std::ssize(members[0]) * width - 1};
    while (std::ssize(edges_) < request_.edges) {
      int64_t pair = random_.within(all);
      if (graph_.simple) {
        pair = pairs.find(0, all, pair).value();
        pairs.take(0, pair);
      }
      edges_.push_back(
          {members[0][static_cast<size_t>(pair / width)], members[1][static_cast<size_t>(pair % width)]});
    }
  }

  // Gives the vertices their final numbers, and puts the edges in their final order.
  void label() {
    // If every directed edge must lead to a higher number, the vertices have to keep their order.
    const bool is_sorted = graph_.ordered && graph_.directed;
    const Labels labelling = is_sorted ? Labels::ordered : chooser_.choose(kLabels, slot_).function;
    const bool is_shuffled = labelling == Labels::random || labelling == Labels::ends;
    std::vector<int64_t> labels = is_shuffled ? random_labels(active_vertices_, request_.vertices, random_)
                                              : std::vector<int64_t>(static_cast<size_t>(active_vertices_));
    if (!is_shuffled) std::iota(labels.begin(), labels.end(), 0);
    if (labelling == Labels::reversed) std::ranges::reverse(labels);
    // Gives `vertex` this label. The vertex that had the label, if any, gets the old label of `vertex`.
    const auto pin = [&](int64_t vertex, int64_t label) {
      int64_t& current = labels[static_cast<size_t>(vertex)];
      if (const auto holder = std::ranges::find(labels, label); holder != labels.end()) *holder = current;
      current = label;
    };
    // With only `to=`, every vertex needs a path to the sink. The skeleton has paths from vertex 0 to every
    // vertex, so vertex 0 becomes the sink and every edge is reversed.
    const bool inward = graph_.to && !graph_.from;
    // Usually the source and the sink go at the two ends of the shape, so that a solution has to cross all of
    // it.
    const bool pinned = graph_.from || graph_.to || (graph_.directed && !graph_.edges) ||
                        labelling == Labels::ends || (graph_.edges && labelling != Labels::reversed);
    if (pinned && !edges_.empty() && !is_sorted) {
      if (request_.source != request_.sink && !inward) pin(last_vertex_, request_.sink);
      pin(0, inward ? request_.sink : request_.source);
    }
    // The far end of the shape becomes the highest vertex, even if the vertices just below it stay isolated.
    if (is_sorted && !edges_.empty()) labels.back() = request_.vertices - 1;
    std::vector<size_t> parents(graph_.edges ? 0 : labels.size());
    for (size_t v = 1; v < parents.size(); ++v) parents[v] = static_cast<size_t>(edges_[v - 1].from);
    for (Edge& edge : edges_) {
      if (inward && !is_sorted) std::swap(edge.from, edge.to);
      edge.from = labels[static_cast<size_t>(edge.from)];
      edge.to = labels[static_cast<size_t>(edge.to)];
      // Mirroring the numbers as well keeps a reversed edge leading to a higher number.
      if (inward && is_sorted)
        edge = {request_.vertices - 1 - edge.to, request_.vertices - 1 - edge.from, edge.weight};
      const bool swaps_ends =
          graph_.ordered ? edge.from > edge.to : !graph_.directed && is_shuffled && random_.one_in(2);
      if (swaps_ends) std::swap(edge.from, edge.to);
    }
    if (is_shuffled) random_.shuffle(edges_);
    if (labelling == Labels::reversed) std::ranges::reverse(edges_);
    if (is_shuffled && !graph_.edges)
      result_.vertices_by_distance =
          std::bind_front(by_distance_from_deepest, std::move(parents), std::move(labels));
  }

  // Makes sure that an ordered directed graph has a path from the source to the sink. Its vertices cannot be
  // relabelled, so the last edge that is reachable from the source is redirected to the sink instead.
  void lead_to_sink() {
    std::vector<Edge*> rising;
    for (Edge& edge : edges_) rising.push_back(&edge);
    std::ranges::stable_sort(rising, {}, &Edge::from);
    std::set<int64_t> reached{request_.source};
    Edge* last_reachable = &edges_.back();
    for (Edge* edge : rising) {
      if (edge->from >= request_.sink || !reached.contains(edge->from)) continue;
      reached.insert(edge->to);
      last_reachable = edge;
    }
    if (reached.contains(request_.sink)) return;
    if (reached.size() == 1) last_reachable->from = request_.source;
    last_reachable->to = request_.sink;
  }

  const GraphRequest& request_;
  const Graph& graph_;
  ShapeChooser& chooser_;
  Slot slot_;
  Random& random_;
  Direction direction_ = Direction::forward;
  ShapedGraph result_;
  Edges& edges_ = result_.edges;
  // The side of each vertex in a bipartite graph.
  std::vector<bool> sides_;
  // The last vertex of the skeleton, which is the far end of the shape.
  int64_t last_vertex_ = 0;
  // The number of vertices that edges may use. Any other vertices stay isolated.
  int64_t active_vertices_ = 0;
};

}  // namespace

ShapedGraph shaped_graph(const GraphRequest& request, ShapeChooser& chooser, Slot slot, Random& random) {
  return request.edges == 0 ? ShapedGraph() : GraphBuilder(request, chooser, slot, random).build();
}

std::vector<const ShapeCategory*> graph_categories() {
  return {&tree_shapes(), &graph_shapes(), &kDirections, &kLabels};
}

}  // namespace judge::input
