// From a sketch to a graph: directions for its edges, more of them up to the count, and labels.

#include <algorithm>
#include <numeric>

#include "judge/core/generate/graph_shapes.h"

namespace judge::input {
namespace {

enum class Direction { random, forward, backward, both, back_edges };
enum class Labels { random, ordered, reversed, ends };

const ShapeMenu<Direction> kDirections{"direction",
                                       {{"random", Direction::random},
                                        {"forward", Direction::forward},
                                        {"backward", Direction::backward},
                                        {"both", Direction::both},
                                        {"back-edges", Direction::back_edges}}};
// With "ends", only the source and the sink are where the shape has them.
const ShapeMenu<Labels> kLabels{"labels",
                                {{"random", Labels::random},
                                 {"ordered", Labels::ordered},
                                 {"reversed", Labels::reversed},
                                 {"ends", Labels::ends}}};

// The names of a tree's vertices, by their distance from the deepest one.
std::vector<int64_t> from_the_deep_end(const std::vector<size_t>& parent, const std::vector<int64_t>& names) {
  const size_t vertices = parent.size();
  std::vector<size_t> distance(vertices);
  for (size_t v = 1; v < vertices; ++v) distance[v] = distance[parent[v]] + 1;
  auto climber = static_cast<size_t>(std::ranges::max_element(distance) - distance.begin());
  std::ranges::fill(distance, SIZE_MAX);
  for (size_t steps = 0; distance[climber] == SIZE_MAX; climber = parent[climber])
    distance[climber] = steps++;
  std::vector<size_t> next(vertices + 1);
  for (size_t v = 0; v < vertices; ++v) {
    if (distance[v] == SIZE_MAX) distance[v] = distance[parent[v]] + 1;
    ++next[distance[v] + 1];
  }
  std::partial_sum(next.begin(), next.end(), next.begin());
  std::vector<int64_t> order(vertices);
  for (size_t v = 0; v < vertices; ++v) order[next[distance[v]]++] = names[v];
  return order;
}

class GraphBuilder {
 public:
  GraphBuilder(const GraphRequest& order, ShapeChooser& choices, Slot slot, Random& random)
      : order_(order), graph_(order.graph), choices_(choices), slot_(slot), random_(random) {}

  ShapedGraph build() && {
    const bool is_free = graph_.directed && !graph_.acyclic && !graph_.strong;
    if (is_free) direction_ = choices_.choose(kDirections, slot_).function;
    const bool needs_paths = graph_.from || graph_.to;
    if (needs_paths && direction_ != Direction::back_edges) direction_ = Direction::forward;
    if (direction_ == Direction::both && graph_.is_spanned() && order_.edges / 2 < order_.vertices)
      direction_ = Direction::forward;
    sketch();

    direct();
    graph_.bipartite ? fill_between_sides() : fill();
    label();
    if (graph_.ordered && graph_.directed && graph_.from && graph_.to) lead_to_sink();
    return std::move(result_);
  }

 private:
  void sketch() {
    ChosenShape<GraphShape> shape =
        graph_.edges ? choices_.choose(graph_shapes(), slot_) : ChosenShape<GraphShape>{};
    const auto option = [](std::string_view name) {
      return graph_shapes().functions[static_cast<size_t>(std::ranges::find(graph_shapes().shapes, name) -
                                                          graph_shapes().shapes.begin())];
    };
    const bool is_forest = graph_.acyclic && !graph_.directed;
    const bool needs_tree = graph_.is_spanned() || graph_.from || is_forest;
    GraphRequest part = order_;
    if (!graph_.is_spanned() && !is_forest && shape.function == nullptr) {
      const int64_t wish = shape.name == "core"    ? order_.edges / 3
                           : shape.name == "dense" ? 0
                                                   : 2 * order_.edges + 1;
      part.vertices = std::clamp(wish, fewest_vertices(order_), order_.vertices);
    }
    if (!graph_.edges || is_forest || (needs_tree && (shape.function == nullptr || shape.name == "pieces")))
      shape.function = option("tree");
    if (graph_.strong) shape.function = option("ears");
    GraphSkeleton sketch(part, direction_ == Direction::both ? order_.edges / 2 : order_.edges, random_);
    sketch.salt = shape.salt;
    if (shape.function == option("tree")) sketch.tree = choices_.choose(tree_shapes(), slot_);
    // Only two sides of one size have room for the most edges.
    const bool crowded = graph_.bipartite && graph_.simple && order_.edges >= order_.vertices;
    if (crowded) shape.function = [](GraphSkeleton& path) { path.link(path.vertex - 1); };
    while (shape.function != nullptr && sketch.grow()) shape.function(sketch);
    edges_ = std::move(sketch.edges);
    sides_ = std::move(sketch.sides);
    last_ = sketch.vertex;
    active_ = shape.function == nullptr ? std::min(part.vertices, 2 * order_.edges + 1) : last_ + 1;
    if (shape.function == nullptr) last_ = active_ - 1;
    if (std::ssize(edges_) < order_.edges && !is_forest) active_ = std::max(active_, fewest_vertices(order_));
  }

  void direct() {
    const size_t sketched = edges_.size();
    for (size_t i = 0; i < sketched; ++i) {
      Edge& edge = edges_[i];
      if (!graph_.directed && edge.from > edge.to) std::swap(edge.from, edge.to);
      // An edge that leads back may have its twin already.
      const bool has_twin = edge.from > edge.to || has_twin_after(i, sketched);
      if (has_twin) continue;
      if (direction_ == Direction::both) edges_.push_back({edge.to, edge.from, edge.weight});
      const bool turns = direction_ == Direction::backward ||
                         (direction_ == Direction::random && random_.one_in(2)) ||
                         (direction_ == Direction::back_edges && !graph_.from && !graph_.to &&
                          random_.one_in(sketched / 3 + 1));
      if (turns) std::swap(edges_[i].from, edges_[i].to);
    }
  }

  // The edges of one vertex are together, and those that lead back come last.
  [[nodiscard]] bool has_twin_after(size_t index, size_t end) const {
    constexpr size_t kWidestCycle = 8;
    for (size_t i = index + 1; i < std::min(end, index + kWidestCycle) && graph_.directed; ++i) {
      if (edges_[i].from == edges_[index].to && edges_[i].to == edges_[index].from) return true;
    }
    return false;
  }

  void fill() {
    if (std::ssize(edges_) == order_.edges) return;
    EdgeMaker maker(graph_, active_, edges_);
    const bool is_local = !edges_.empty() && (direction_ != Direction::random || random_.one_in(2));
    while (std::ssize(edges_) < order_.edges) {
      Edge wish{random_.within({0, active_ - 1})};
      // Edges that stay near leave a shape as deep as it is.
      wish.to = random_.within(is_local ? Bounds{0, active_ - 1}.intersect({wish.from - 4, wish.from + 4})
                                        : Bounds{0, active_ - 1});
      if (direction_ == Direction::forward && wish.from > wish.to && !graph_.strong)
        std::swap(wish.from, wish.to);
      maker.add_near(wish);
    }
  }

  void fill_between_sides() {
    if (std::ssize(edges_) == order_.edges) return;
    std::array<std::vector<int64_t>, 2> members;
    std::vector<int64_t> place(static_cast<size_t>(active_));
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
    while (std::ssize(edges_) < order_.edges) {
      int64_t pair = random_.within(all);
      if (graph_.simple) pairs.take(0, pair = pairs.find(0, all, pair).value());
      edges_.push_back(
          {members[0][static_cast<size_t>(pair / width)], members[1][static_cast<size_t>(pair % width)]});
    }
  }

  void label() {
    const bool is_sorted = graph_.ordered && graph_.directed;
    const Labels labels = is_sorted ? Labels::ordered : choices_.choose(kLabels, slot_).function;
    const bool hidden = labels == Labels::random || labels == Labels::ends;
    std::vector<int64_t> names = hidden ? random_labels(active_, order_.vertices, random_)
                                        : std::vector<int64_t>(static_cast<size_t>(active_));
    if (!hidden) std::iota(names.begin(), names.end(), 0);
    if (labels == Labels::reversed) std::ranges::reverse(names);
    const auto pin = [&](int64_t vertex, int64_t name) {
      int64_t& own = names[static_cast<size_t>(vertex)];
      if (const auto holder = std::ranges::find(names, name); holder != names.end()) *holder = own;
      own = name;
    };
    const bool inward = graph_.to && !graph_.from;
    const bool pinned = graph_.from || graph_.to || (graph_.directed && !graph_.edges) ||
                        labels == Labels::ends || (graph_.edges && labels != Labels::reversed);
    if (pinned && !edges_.empty() && !is_sorted) {
      if (order_.source != order_.sink && !inward) pin(last_, order_.sink);
      pin(0, inward ? order_.sink : order_.source);
    }
    if (is_sorted && !edges_.empty()) names.back() = order_.vertices - 1;
    std::vector<size_t> parents(graph_.edges ? 0 : names.size());
    for (size_t v = 1; v < parents.size(); ++v) parents[v] = static_cast<size_t>(edges_[v - 1].from);
    for (Edge& edge : edges_) {
      if (inward && !is_sorted) std::swap(edge.from, edge.to);
      edge.from = names[static_cast<size_t>(edge.from)];
      edge.to = names[static_cast<size_t>(edge.to)];
      if (inward && is_sorted)
        edge = {order_.vertices - 1 - edge.to, order_.vertices - 1 - edge.from, edge.weight};
      if (graph_.ordered ? edge.from > edge.to : !graph_.directed && hidden && random_.one_in(2))
        std::swap(edge.from, edge.to);
    }
    if (hidden) random_.shuffle(edges_);
    if (labels == Labels::reversed) std::ranges::reverse(edges_);
    if (hidden && !graph_.edges)
      result_.by_depth = std::bind_front(from_the_deep_end, std::move(parents), std::move(names));
  }

  // Labels that must rise along the edges cannot be moved to the ends of a path, so an edge is moved instead.
  void lead_to_sink() {
    std::vector<Edge*> rising;
    for (Edge& edge : edges_) rising.push_back(&edge);
    std::ranges::stable_sort(rising, {}, &Edge::from);
    std::set<int64_t> reached{order_.source};
    Edge* nearest = &edges_.back();
    for (Edge* edge : rising) {
      if (edge->from >= order_.sink || !reached.contains(edge->from)) continue;
      reached.insert(edge->to);
      nearest = edge;
    }
    if (reached.contains(order_.sink)) return;
    if (reached.size() == 1) nearest->from = order_.source;
    nearest->to = order_.sink;
  }

  const GraphRequest& order_;
  const Graph& graph_;
  ShapeChooser& choices_;
  Slot slot_;
  Random& random_;
  Direction direction_ = Direction::forward;
  ShapedGraph result_;
  Edges& edges_ = result_.edges;
  std::vector<bool> sides_;
  int64_t last_ = 0;    // of the sketch's vertices
  int64_t active_ = 0;  // how many vertices the edges are among
};

}  // namespace

ShapedGraph shaped_graph(const GraphRequest& order, ShapeChooser& choices, Slot slot, Random& random) {
  return order.edges == 0 ? ShapedGraph() : GraphBuilder(order, choices, slot, random).build();
}

std::vector<const ShapeCategory*> graph_categories() {
  return {&tree_shapes(), &graph_shapes(), &kDirections, &kLabels};
}

}  // namespace judge::input
