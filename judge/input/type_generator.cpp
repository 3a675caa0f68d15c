#include "judge/input/type_generator.h"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "judge/input/graphs.h"
#include "judge/input/vacancies.h"

namespace judge::input {
namespace {

// The names that a scalar's bounds, or a sequence's size, depend on.
Slots slots_in_bounds(const Type& type, const Narrow* narrow) {
  Slots slots;
  if (const auto* number = type.as<Number>()) slots = slots_of({&number->low, &number->high});
  if (const auto* sequence = type.as<Sequence>())
    slots = slots_of({&sequence->size.low, &sequence->size.high});
  if (narrow != nullptr) slots.merge(slots_of({&narrow->low.value, &narrow->high.value}));
  return slots;
}

std::optional<Value> as_list(std::optional<std::vector<Value>> items) {
  if (!items) return std::nullopt;
  return Value(std::move(*items));
}

}  // namespace

TypeGenerator::TypeGenerator(const Description& description, const Narrowing& narrowing, const Style& style,
                             Solver& solver, Random& random, Steering& steering)
    : description_(description),
      narrowing_(narrowing),
      style_(style),
      solver_(solver),
      environment_(solver.environment),
      random_(random),
      steering_(steering),
      pickers_(description.names.size()) {}

void TypeGenerator::charge(Wide count, const Location& where) {
  work += count;
  if ((values += count) > kMostValues) throw TooLarge(where);
}

std::optional<Value> TypeGenerator::field(const Field& field) {
  const Type& type = *field.type;
  if (type.as<Sequence>() != nullptr) {
    // Only the end of the line can show that a string of chosen length is empty.
    const bool must_show = type.is_word() && !field.ends_line && type.as<Sequence>()->size.chosen;
    return sequence(type, field.slot, must_show ? 1 : 0);
  }
  if (type.as<Shuffle>() != nullptr) return as_list(shuffled(type, 0));
  if (type.as<Grid>() != nullptr) return grid(type);
  if (type.as<Graph>() != nullptr) return graph(type);

  charge(1, type.where);
  const std::optional<Bounds> range = bounds(type);
  const std::optional<int64_t> position = range ? steered(type, field.slot, *range) : std::nullopt;
  if (!position) return std::nullopt;
  return scalar_at(type, *position);
}

Bounds TypeGenerator::current_bounds(const Type& type) const {
  Bounds declared;
  if (const auto* number = type.as<Number>()) declared = bounds_of(*number, environment_);
  if (const auto* choice = type.as<Choice>()) declared = {0, std::ssize(choice->options) - 1};
  if (const auto* sequence = type.as<Sequence>()) declared = bounds_of(sequence->size, environment_);
  const Narrow* narrow = narrow_of(narrowing_, type);
  return narrow != nullptr ? narrow->apply(declared, environment_) : declared;
}

std::optional<Bounds> TypeGenerator::bounds(const Type& type, int64_t least) {
  const auto current = [&] { return current_bounds(type).within({least, INT64_MAX}); };
  if (const Bounds range = current(); !range.empty()) return range;
  const Narrow* narrow = narrow_of(narrowing_, type);
  return solver_.refute([&] { return !current().empty(); }, slots_in_bounds(type, narrow),
                        narrow != nullptr ? narrow->where : type.where,
                        narrow != nullptr
                            ? fmt::format("'{}' leaves no value of {}", narrow->source, type.source)
                            : type.source + " has no possible value");
}

int64_t TypeGenerator::least_of(Slot slot) {
  const Type* type = description_.types[slot].get();
  if (type == nullptr || (type->as<Number>() == nullptr && type->as<Sequence>() == nullptr)) return 0;
  try {
    return current_bounds(*type).low;
  } catch (const EvaluationError&) {
    return 0;
  }
}

int64_t TypeGenerator::draw_size(Bounds range, bool counts_cases) {
  Style style = style_;
  if (counts_cases && style.few_cases) style.sizes = Style::Sizes::smallest;
  if (counts_cases && style.sizes == Style::Sizes::scaled && random_.one_in(2)) style.reach /= 4;
  return pick_size(range, style, looseness, random_);
}

std::optional<int64_t> TypeGenerator::steered(const Type& type, Slot slot, Bounds range) {
  if (type.as<Choice>() == nullptr) {
    range = range.within(solver_.hinted(slot));
    if (range.empty()) return solver_.fail(solver_.failure.where, solver_.failure.cause);
    range = steering_.affordable(slot, range);
    solver_.offer(slot, range);
  }
  if (!type.is_scalar()) return draw_size(range, false);
  if (description_.is_scaled[slot])
    return steering_.available(slot, range, draw_size(range, steering_.counts_cases(slot)));
  if (!pickers_[slot]) pickers_[slot].emplace(style_, 0, random_);
  const Picker picker = looseness == 0 ? *pickers_[slot] : Picker(style_, looseness, random_);
  return steering_.available(slot, range, picker.pick(range, random_));
}

std::optional<int64_t> TypeGenerator::size(const Count& count, int64_t least, bool counts_cases) {
  const auto current = [&] { return bounds_of(count, environment_).within({least, INT64_MAX}); };
  if (const Bounds range = current(); !range.empty())
    return count.chosen ? draw_size(range, counts_cases) : range.low;
  return solver_.refute([&] { return !current().empty(); }, slots_of({&count.low, &count.high}),
                        count.high.where,
                        fmt::format("the size {} must be at least {}", count.high.source,
                                    std::max(least, bounds_of(count, environment_).low)));
}

Value TypeGenerator::scalar_at(const Type& type, int64_t position) const {
  const auto* choice = type.as<Choice>();
  return choice == nullptr ? Value(position)
                           : evaluate(choice->options[static_cast<size_t>(position)], environment_);
}

std::optional<Value> TypeGenerator::word(const Type& type) {
  return type.as<Shuffle>() != nullptr ? as_list(shuffled(type, 0)) : sequence(type, std::nullopt, 1);
}

std::optional<Value> TypeGenerator::sequence(const Type& type, Own own, int64_t least) {
  const bool chosen = type.as<Sequence>()->size.chosen;
  const std::optional<Bounds> range = bounds(type, least);
  if (!range) return std::nullopt;
  const std::optional<int64_t> count = !chosen ? range->low
                                       : own   ? steered(type, *own, *range)
                                               : draw_size(*range, false);
  if (!count) return std::nullopt;
  return as_list(items(type, *count, own));
}

std::optional<std::vector<Value>> TypeGenerator::items(const Type& type, int64_t count, Own own) {
  const Sequence& sequence = *type.as<Sequence>();
  const Type& element = *sequence.element;
  charge(count, type.where);
  if (count == 0) return std::vector<Value>();
  if (element.is_scalar() && sequence.index) return positional_scalars(type, count);

  std::optional<std::vector<Value>> result;
  if (!element.is_scalar()) {
    result = words(type, count);
  } else if (!sequence.distinct) {
    const std::optional<int64_t> total = own ? steering_.total_allowed(*own) : std::nullopt;
    result = alike(element, count, total ? *total / count : INT64_MAX);
  } else if (const std::optional<Bounds> range = bounds(element)) {
    result = distinct_scalars(type, count, *range);
  }
  if (!result || sequence.index) return result;
  if (!sequence.sorted) arrange_list(*result, !sequence.distinct, style_, random_);
  if (own) {
    for (const Total& total : solver_.totals(*own)) adjust(*result, element, total);
  }
  if (sequence.sorted) std::sort(result->begin(), result->end());
  return result;
}

void TypeGenerator::ask_for(const Total& total, const Expression& condition) {
  const Sequence* sequence = description_.types[total.list]->as<Sequence>();
  if (sequence == nullptr || sequence->distinct || sequence->index || !sequence->element->is_scalar()) return;
  const bool numbers = sequence->element->as<Number>() != nullptr;
  if (!numbers && !total.counted) return;
  const auto within_reach = [&] {
    const Value& list = environment_[total.list];
    const Wide size = !sequence->size.chosen ? evaluate_number(sequence->size.low, environment_)
                      : list.is_number()     ? list.number()
                                             : list.size();
    const Bounds each = total.counted ? Bounds{0, 1} : current_bounds(*sequence->element);
    const std::optional<Total> asked = total_asked_by(condition, environment_);
    return asked && size * each.low <= asked->bounds.high && size * each.high >= asked->bounds.low;
  };
  if (within_reach()) {
    solver_.failure.hint = Solver::Hint{total.list, {}, total};
  } else {
    solver_.refute(within_reach, slots_of({&condition, &sequence->size.low}), Location(solver_.failure.where),
                   solver_.failure.cause);
  }
}

void TypeGenerator::adjust(std::vector<Value>& items, const Type& element, const Total& total) {
  const Bounds range = current_bounds(element);
  if (!total.counted) return adjust_sum(items, range, total.bounds);
  // The items must stay among the element's values.
  bool allowed =
      total.counted->is_number() && element.as<Number>() != nullptr && range.holds(total.counted->number());
  for (int64_t position = range.low; element.as<Choice>() != nullptr && position <= range.high; ++position) {
    allowed |= scalar_at(element, position) == *total.counted;
  }
  const auto other = [&]() -> std::optional<Value> {
    for (const int64_t position : {random_.within(range), range.low, range.high}) {
      if (Value value = scalar_at(element, position); value != *total.counted) return value;
    }
    return std::nullopt;
  };
  if (allowed) adjust_count(items, total, other, random_);
}

std::optional<std::vector<Value>> TypeGenerator::alike(const Type& element, int64_t count, int64_t most) {
  std::vector<Value> result;
  if (count == 0) return result;
  std::optional<Bounds> range = element.is_scalar() ? bounds(element) : Bounds{};
  if (!range) return std::nullopt;
  if (element.as<Number>() != nullptr) range->high = range->nearest(most);
  const Picker picker(style_, looseness, random_);
  result.reserve(static_cast<size_t>(count));
  while (std::ssize(result) < count) {
    std::optional<Value> item =
        element.is_scalar() ? scalar_at(element, picker.pick(*range, random_)) : word(element);
    if (!item) return std::nullopt;
    result.push_back(std::move(*item));
  }
  return result;
}

std::optional<std::vector<Value>> TypeGenerator::distinct_scalars(const Type& type, int64_t count,
                                                                  Bounds range) {
  const Sequence& sequence = *type.as<Sequence>();
  const Type& element = *sequence.element;
  const auto room = [](Bounds within) { return Wide{within.high} - within.low + 1; };
  if (sequence.size.chosen) count = static_cast<int64_t>(std::min<Wide>(count, room(range)));
  if (count > room(range) || count < current_bounds(type).low) {
    Slots involved = slots_in_bounds(element, narrow_of(narrowing_, element));
    involved.merge(slots_in_bounds(type, nullptr));
    return solver_.refute([&] { return current_bounds(type).low <= room(current_bounds(element)); }, involved,
                          type.where, type.source + " needs more distinct values than there are");
  }
  const Picker picker(style_, looseness, random_);
  Vacancies vacancies;
  std::vector<Value> result;
  while (std::ssize(result) < count) {
    const int64_t position = vacancies.find(0, range, picker.pick(range, random_)).value();
    vacancies.take(0, position);
    result.push_back(scalar_at(element, position));
  }
  random_.shuffle(result);
  return result;
}

std::optional<std::vector<Value>> TypeGenerator::positional_scalars(const Type& type, int64_t count) {
  const Sequence& sequence = *type.as<Sequence>();
  const Type& element = *sequence.element;
  const Picker picker(style_, looseness, random_);
  Vacancies vacancies;
  std::vector<Value> result;
  int64_t previous = INT64_MIN;
  while (std::ssize(result) < count) {
    environment_[sequence.index.value()] = Value(std::ssize(result) + 1);
    std::optional<Bounds> range = bounds(element);
    if (!range) return std::nullopt;
    if (sequence.sorted) {
      // Small steps leave room for the values still to come.
      range->low = std::max(range->low, previous);
      if (!range->empty())
        range->high = range->at(
            std::min(range->span(), range->span() / static_cast<uint64_t>(count - std::ssize(result)) + 1));
    }
    std::optional<int64_t> position;
    if (!range->empty()) position = vacancies.find(0, *range, picker.pick(*range, random_));
    if (!position) return solver_.fail(type.where, type.source + " runs out of values");
    if (sequence.distinct) vacancies.take(0, *position);
    previous = *position;
    result.push_back(scalar_at(element, *position));
  }
  return result;
}

std::optional<std::vector<Value>> TypeGenerator::words(const Type& type, int64_t count) {
  constexpr int kMostCollisions = 2000;
  const Sequence& sequence = *type.as<Sequence>();
  const int outer_looseness = looseness;
  std::unordered_set<Value, ValueHash> seen;
  std::vector<Value> result;
  for (int collisions = 0; std::ssize(result) < count && collisions < kMostCollisions;) {
    if (sequence.index) environment_[*sequence.index] = Value(std::ssize(result) + 1);
    const Wide before = values;
    looseness = outer_looseness + collisions;
    std::optional<Value> item = word(*sequence.element);
    looseness = outer_looseness;
    if (!item) return std::nullopt;
    const bool out_of_order = sequence.index && sequence.sorted && !result.empty() && *item < result.back();
    if (out_of_order || (sequence.distinct && !seen.insert(*item).second)) {
      values = before;
      ++collisions;
    } else {
      result.push_back(std::move(*item));
      collisions = 0;
    }
  }
  const auto enough = [&] { return current_bounds(type).low <= std::ssize(result); };
  if (enough()) return result;
  return solver_.refute(enough, slots_in_bounds(type, nullptr), type.where,
                        type.source + " runs out of strings");
}

std::optional<std::vector<Value>> TypeGenerator::shuffled(const Type& type, int64_t cells) {
  const Shuffle& shuffle = *type.as<Shuffle>();
  for (const Part& part : shuffle.parts) {
    const auto possible = [&] { return size_of(part, environment_) >= 0; };
    if (part.count && !possible()) {
      return solver_.refute(possible, slots_of({&*part.count}), type.where,
                            part.count->source + " is negative");
    }
  }
  charge(std::max<Wide>(cells, size_of(shuffle, environment_)), type.where);
  std::vector<Value> result = values_of(shuffle, environment_);
  if (!shuffle.fill) {
    arrange_shuffle(result, style_, looseness, random_);
    return result;
  }
  const std::optional<std::vector<Value>> filling = alike(*shuffle.fill, cells - std::ssize(result));
  if (!filling) return std::nullopt;
  result.insert(result.end(), filling->begin(), filling->end());
  random_.shuffle(result);
  return result;
}

std::optional<Value> TypeGenerator::grid(const Type& type) {
  const Grid& grid = *type.as<Grid>();
  const std::optional<int64_t> rows = size(grid.rows);
  const std::optional<int64_t> columns = rows ? size(grid.columns) : std::nullopt;
  if (!rows || !columns) return std::nullopt;
  if (Wide{*rows} * *columns > kMostValues) throw TooLarge(type.where);
  charge(*rows, type.where);

  std::optional<std::vector<Value>> cells;
  if (const auto* shuffle = grid.element->as<Shuffle>()) {
    const auto spare = [&] {
      const auto extent = [&](const Count& count, int64_t drawn) {
        return count.chosen ? drawn : evaluate_number(count.low, environment_);
      };
      return Wide{extent(grid.rows, *rows)} * extent(grid.columns, *columns) -
             size_of(*shuffle, environment_);
    };
    if (spare() < 0 || (spare() > 0 && !shuffle->fill)) {
      Slots involved = slots_of({&grid.rows.low, &grid.columns.low});
      for (const Part& part : shuffle->parts) {
        involved.merge(
            slots_of({&part.first, part.last ? &*part.last : nullptr, part.count ? &*part.count : nullptr}));
      }
      const bool crowded = spare() < 0;
      return solver_.refute(
          [&] { return crowded ? spare() >= 0 : spare() <= 0; }, involved, type.where,
          fmt::format("{} has {} values than cells", type.source, crowded ? "more" : "fewer"));
    }
    cells = shuffled(*grid.element, *rows * *columns);
  } else {
    charge(Wide{*rows} * *columns, type.where);
    cells = alike(*grid.element, *rows * *columns);
  }
  if (!cells) return std::nullopt;
  std::vector<Value> result;
  for (auto row = cells->begin(); std::ssize(result) < *rows; row += *columns) {
    result.emplace_back(std::vector<Value>(row, row + *columns));
  }
  return Value(std::move(result));
}

std::optional<Value> TypeGenerator::graph(const Type& type) {
  const Graph& graph = *type.as<Graph>();
  const std::optional<int64_t> vertices = size(graph.vertices, graph.edges ? 0 : 1);
  if (!vertices) return std::nullopt;
  const auto possible = [&] {
    return possible_edges(
        graph, graph.vertices.chosen ? *vertices : evaluate_number(graph.vertices.low, environment_));
  };
  Bounds range = possible();
  if (graph.edges) {
    const auto asked = [&] { return bounds_of(*graph.edges, environment_); };
    range = range.within(asked());
    if (range.empty()) {
      const bool too_many = asked().low > possible().high;
      return solver_.refute(
          [&] { return too_many ? asked().low <= possible().high : asked().high >= possible().low; },
          slots_of({&graph.vertices.low, &graph.edges->low, &graph.edges->high}), type.where,
          fmt::format("{} has too {} edges for its vertices", type.source, too_many ? "many" : "few"));
    }
  }
  const int64_t count = range.span() == 0 ? range.low : draw_size(range, false);
  charge(Wide{count} * (graph.weight ? 4 : 3), type.where);
  const std::optional<std::vector<Value>> weights =
      graph.weight ? alike(*graph.weight, count) : std::vector<Value>();
  if (!weights) return std::nullopt;
  std::vector<Value> edges;
  for (const auto& [from, to] : make_graph(graph, *vertices, count, random_)) {
    std::vector<Value> edge{Value(from + graph.base), Value(to + graph.base)};
    if (graph.weight) edge.push_back((*weights)[edges.size()]);
    edges.emplace_back(std::move(edge));
  }
  return Value(std::move(edges));
}

}  // namespace judge::input
