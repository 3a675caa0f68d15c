// The part of TypeGenerator that draws the types that span several lines: grids, trees and graphs.

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/generate/generation1/generation1.h"
#include "judge/core/generate/type_generator.h"
#include "judge/core/input/graph_check.h"
#include "judge/core/input/maze.h"

namespace judge::input {

TypeGenerator::Values TypeGenerator::draw_cells(const Type& element, int64_t count) {
  if (Values letters = spelled(element, {count, count}, count)) return letters;
  if (element.is_scalar() || count == 0) {
    const std::optional<SortKeys> drawn = positions(element, count);
    return drawn ? Values(values_at(element, *drawn)) : std::nullopt;
  }
  // This picker is not used, but creating it draws random numbers, and released generations must keep their
  // draws.
  std::ignore = distribution_.picker(element, {}, count);
  std::vector<Value> result;
  while (std::ssize(result) < count) {
    std::optional<Value> item = word(element);
    if (!item) return std::nullopt;
    result.push_back(std::move(*item));
  }
  return result;
}

bool TypeGenerator::shuffle_fits(const Type& type, int64_t rows, int64_t columns) {
  const Grid& grid = *type.as<Grid>();
  const Shuffle& shuffle = *grid.element->as<Shuffle>();
  // Returns the number of cells that the shuffle's values leave over, which is negative if the values do not
  // fit.
  const auto spare_cells = [&] {
    const auto extent = [&](const Count& count, int64_t drawn) {
      return count.chosen ? drawn : evaluate_number(count.low, environment_);
    };
    return Int128{extent(grid.rows, rows)} * extent(grid.columns, columns) - size_of(shuffle, environment_);
  };
  if (spare_cells() == 0 || (spare_cells() > 0 && shuffle.fill)) return true;
  Slots involved = slots_of({&grid.rows.low, &grid.columns.low});
  for (const ShufflePart& part : shuffle.parts) {
    part.first.add_slots_to(involved);
    if (part.last) part.last->add_slots_to(involved);
    if (part.count) part.count->add_slots_to(involved);
  }
  const bool crowded = spare_cells() < 0;
  solver_.record_violation(
      [&] { return crowded ? spare_cells() >= 0 : spare_cells() <= 0; }, involved, type.where,
      fmt::format("{} has {} values than cells", type.source, crowded ? "more" : "fewer"));
  return false;
}

std::pair<Value, Value> TypeGenerator::open_and_wall(const Grid& grid, const Type& cell) {
  const Bounds range = current_bounds(cell);
  std::vector<Value> all;
  if (const auto* number = cell.as<Number>()) {
    for (const Bounds piece : pieces_of(*number, range, environment_)) {
      const int64_t wall = grid.wall && grid.wall->is_number() ? piece.clamp(grid.wall->number()) : piece.low;
      all.insert(all.end(), {Value(piece.low), Value(wall), Value(piece.high)});
    }
  }
  for (int64_t position = range.low; cell.as<Choice>() != nullptr && position <= range.high; ++position)
    all.push_back(scalar_at(cell, position));
  const auto named = std::ranges::find(all, grid.wall.value_or(Value::character('#')));
  const Value wall = named != all.end() ? *named : all.back();
  return {all.front() != wall ? all.front() : all.back(), wall};
}

TypeGenerator::Values TypeGenerator::cells(const Grid& grid, int64_t rows, int64_t columns) {
  const auto* shuffle = grid.element->as<Shuffle>();
  if (shuffle == nullptr) count_values(Int128{rows} * columns, grid.element->where);
  const std::optional<Value> shuffled =
      shuffle != nullptr ? shuffle_parts(*grid.element, rows * columns) : Value::list({});
  if (!shuffled) return std::nullopt;
  const std::span<const Value> placed = shuffled->items();
  if (shuffle != nullptr && !shuffle->fill) return std::vector(placed.begin(), placed.end());
  const Type& cell = shuffle != nullptr ? *shuffle->fill : *grid.element;
  Values filling = draw_cells(cell, rows * columns - std::ssize(placed));
  if (!filling) return std::nullopt;
  const bool may_have_walls = cell.is_scalar() && !filling->empty();
  const std::vector<bool> walls = may_have_walls ? distribution_.walls(rows, columns) : std::vector<bool>();
  filling->insert(filling->begin(), placed.begin(), placed.end());
  if (walls.empty() && shuffle != nullptr) random_.shuffle(*filling);
  if (!may_have_walls) return filling;
  const auto [open, wall] = open_and_wall(grid, cell);
  for (size_t i = 0; i < walls.size(); ++i) (*filling)[i] = walls[i] ? wall : open;
  // In a pattern of walls, the shuffle's values, such as "S" and "T", are spread evenly from the first cell
  // to the last, so that they are far apart.
  for (size_t i = 0; !walls.empty() && i < placed.size(); ++i)
    (*filling)[i * (walls.size() - 1) / std::max<size_t>(1, placed.size() - 1)] = placed[i];
  if (grid.wall == wall && std::ranges::count(placed, wall) == 0)
    open_paths(grid, *filling, static_cast<size_t>(columns), open);
  return filling;
}

std::optional<Value> TypeGenerator::grid(const Type& type) {
  const Grid& grid = *type.as<Grid>();
  const std::optional<int64_t> rows = size(grid.rows);
  const std::optional<int64_t> columns = rows ? size(grid.columns) : std::nullopt;
  if (!rows || !columns) return std::nullopt;
  if (Int128{*rows} * *columns > kMaxValues) throw InputTooLarge(type.where);
  count_values(*rows, type.where);
  if (grid.element->as<Shuffle>() != nullptr && !shuffle_fits(type, *rows, *columns)) return std::nullopt;
  Values all = cells(grid, *rows, *columns);
  const Values diagonal =
      grid.diagonal ? draw_cells(*grid.diagonal, std::min(*rows, *columns)) : std::vector<Value>();
  if (!all || !diagonal) return std::nullopt;
  const auto width = static_cast<size_t>(*columns);
  for (size_t i = 0; i < diagonal->size(); ++i) (*all)[i * width + i] = (*diagonal)[i];
  for (size_t row = 0; grid.symmetric && row < width; ++row) {
    for (size_t column = 0; column < row; ++column)
      (*all)[row * width + column] = (*all)[column * width + row];
  }
  if (grid.wall) {
    const std::string error = find_missing_path(grid, *all, width);
    if (!error.empty()) return solver_.fail(type.where, fmt::format("{} {}", type.source, error));
  }
  std::vector<Value> result;
  while (std::ssize(result) < *rows)
    result.push_back(Value::list(std::span(*all).subspan(result.size() * width, width)));
  return Value::list(result);
}

std::optional<int64_t> TypeGenerator::edge_count(const Type& type, int64_t vertices) {
  const Graph& graph = *type.as<Graph>();
  const auto possible = [&] {
    Bounds all = possible_edges(
        graph, graph.vertices.chosen ? vertices : evaluate_number(graph.vertices.low, environment_));
    // A path between two different vertices needs at least one edge.
    if (graph.from && graph.to &&
        evaluate_number(*graph.from, environment_) != evaluate_number(*graph.to, environment_))
      all.low = std::max<int64_t>(all.low, 1);
    return all;
  };
  // In an ordered directed graph, paths only lead to higher vertices. A missing end stands for every vertex,
  // so the worst case is taken for it.
  const auto leads_upward = [&] {
    const int64_t count =
        graph.vertices.chosen ? vertices : evaluate_number(graph.vertices.low, environment_);
    const int64_t from = graph.from ? evaluate_number(*graph.from, environment_) : count - 1 + graph.base;
    const int64_t to = graph.to ? evaluate_number(*graph.to, environment_) : graph.base;
    return from <= to;
  };
  if (graph.ordered && graph.directed && (graph.from || graph.to) && !leads_upward()) {
    Slots involved;
    if (graph.from) graph.from->add_slots_to(involved);
    if (graph.to) graph.to->add_slots_to(involved);
    return solver_.record_violation(leads_upward, involved, type.where,
                                    type.source + " is ordered, so it cannot have a path to a lower vertex");
  }
  Bounds range = possible();
  if (graph.edges) {
    const auto declared = [&] { return bounds_of(*graph.edges, environment_); };
    range = range.intersect(declared());
    if (range.empty()) {
      const bool too_many = declared().low > possible().high;
      return solver_.record_violation(
          [&] { return too_many ? declared().low <= possible().high : declared().high >= possible().low; },
          slots_of({&graph.vertices.low, &graph.edges->low, &graph.edges->high}), type.where,
          fmt::format("{} has too {} edges for its vertices", type.source, too_many ? "many" : "few"));
    }
  }
  return range.span() == 0 ? range.low : distribution_.size(range, SizeKind::ordinary);
}

GraphRequest TypeGenerator::request_for(const Graph& graph, int64_t vertices, int64_t edges) {
  const Bounds labels{graph.base, vertices - 1 + graph.base};
  std::vector<int64_t> ends;
  for (auto slot = description_.names[distribution_.slot].previous; slot && graph.edges;
       slot = description_.names[*slot].previous) {
    // A size, or a value that is not a number, gets an empty range, since it cannot name a vertex.
    const Bounds range = description_.is_size[*slot] || !environment_[*slot].is_number()
                             ? Bounds{1, 0}
                             : bounds_of_slot(*slot);
    if (range.low == labels.low && range.high == labels.high)
      ends.insert(ends.begin(), environment_[*slot].number());
  }
  if (ends.empty()) ends.push_back(labels.low);
  if (ends.size() == 1) ends.push_back(labels.high);
  const auto end = [&](const std::optional<Expression>& named, int64_t otherwise) {
    return labels.clamp(named ? evaluate_number(*named, environment_) : otherwise) - graph.base;
  };
  const Bounds weights =
      graph.weights.empty() || edges == 0 ? Bounds() : current_bounds(*graph.weights.front());
  const int64_t max_weight = weights.high > 0 && !weights.empty() ? weights.high - weights.clamp(0) : 0;
  return {graph, vertices, edges, max_weight, end(graph.from, ends[0]), end(graph.to, ends[1])};
}

std::optional<Value> TypeGenerator::graph(const Type& type) {
  const Graph& graph = *type.as<Graph>();
  const std::optional<int64_t> vertices = size(graph.vertices, graph.edges ? 0 : 1);
  const std::optional<int64_t> count = vertices ? edge_count(type, *vertices) : std::nullopt;
  if (!count) return std::nullopt;
  // An edge counts as its two ends, its weights, and the list that holds them.
  count_values(Int128{*count} * (3 + graph.weights.size()), type.where);
  const GraphRequest request = request_for(graph, *vertices, *count);
  std::optional<Edges> edges = distribution_.edges(request);
  std::vector<SortKeys> weights;
  for (const auto& weight : graph.weights) {
    // Only the first weight can follow the graph's shape, and only if it is a number with a single range.
    const bool follows_shape = edges && *count > 0 && weights.empty() && weight->as<Number>() != nullptr &&
                               weight->as<Number>()->pieces.empty();
    const std::optional<Bounds> range = follows_shape ? nonempty_bounds(*weight) : std::nullopt;
    std::optional<SortKeys> drawn = range ? SortKeys(edges->size()) : positions(*weight, *count);
    if (!drawn) return std::nullopt;
    if (range) {
      const Picker picker = distribution_.weight_picker(*weight, *range, *edges);
      for (int64_t& position : *drawn) position = picker(*range);
    }
    weights.push_back(std::move(*drawn));
  }
  if (!edges) edges = first_generation_graph(request, random_);
  // An edge's line has its two ends, and then its weights.
  const auto word_at = [&](size_t line, size_t i) {
    if (i < 2) return Value((i == 0 ? (*edges)[line].from : (*edges)[line].to) + graph.base);
    return scalar_at(*graph.weights[i - 2], weights[i - 2][line]);
  };
  if (is_only_written(type)) {
    writer_.reserve(edges->size());
    for (size_t line = 0; line < edges->size(); ++line, writer_.end_line()) {
      for (size_t i = 0; i < 2 + weights.size(); ++i)
        writer_.word(i < 2 ? type : *graph.weights[i - 2], word_at(line, i));
    }
    return Value::list({});
  }
  Value lines = Value::list(edges->size(), [&](size_t line) {
    return Value::list(2 + weights.size(), [&](size_t i) { return word_at(line, i); });
  });
  // The other flags hold by construction, but the paths for `from=` and `to=` have to be checked.
  if (graph.from || graph.to) {
    if (const std::optional<GraphViolation> violation =
            find_violation(graph, *vertices, lines.items(), environment_))
      return solver_.fail(type.where, fmt::format("{} {}", type.source, violation->cause));
  }
  return lines;
}

}  // namespace judge::input
