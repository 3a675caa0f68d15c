#include "judge/core/generate/computed_intervals.h"

#include <algorithm>

#include "judge/core/input/linear.h"

namespace judge::input {

void ComputedIntervals::measure(LayoutArea& area) {
  // The ends are linear in the fields, so the extreme intervals have each field at one of its bounds.
  std::vector<Bounds> extremes;
  for (size_t corner = 0; corner < size_t{1} << layout_.slots.size(); ++corner) {
    for (const Item& item : repeat_.body) {
      const auto* field = item.as<Field>();
      if (field == nullptr) continue;
      const Bounds range = types_.bounds_of_slot(field->slot);
      const bool is_high = (field->slot == layout_.slots.front() && corner % 2 == 1) ||
                           (field->slot == layout_.slots.back() && corner >= 2);
      solver_.environment[field->slot] = Value(is_high ? range.high : range.low);
    }
    const Figure ends = figure_of(layout_, solver_.environment);
    if (ends[0] <= ends[1]) extremes.push_back({kWidestLayout.clamp(ends[0]), kWidestLayout.clamp(ends[1])});
  }
  if (extremes.empty()) extremes.push_back({0, 0});
  const Bounds first =
      std::ranges::min(extremes, {}, [](Bounds ends) { return std::pair(ends.high, -ends.low); });
  const Bounds last =
      std::ranges::max(extremes, {}, [](Bounds ends) { return std::pair(ends.low, -ends.high); });
  const auto min_length = static_cast<int64_t>(std::ranges::min(extremes, {}, &Bounds::span).span());
  area.bounds[0] = {first.low, last.high - min_length};
  area.bounds[1] = {first.low + min_length, last.high};
  area.lowest = {first.low, first.low + min_length};
}

Bounds ComputedIntervals::solve_for(Slot slot, Bounds cell) {
  const Linear low = as_linear(layout_.numbers[0], slot, solver_.environment);
  const Linear high = as_linear(layout_.numbers[1], slot, solver_.environment);
  Bounds allowed = kAnyNumber;
  for (const auto& [function, max] : {std::pair<Linear, Int128>(Linear() - low, -Int128{cell.low}),
                                      std::pair<Linear, Int128>(high, cell.high),
                                      std::pair<Linear, Int128>(low - high, layout_.touching ? -1 : 0)}) {
    if (function.slope == 0 && function.start > max) return {1, 0};
    allowed = allowed.intersect(function.at_most(max));
  }
  return allowed;
}

Bounds ComputedIntervals::restrict_bounds(Slot slot, Bounds bounds, Bounds cell) {
  const Slot last = layout_.slots.back();
  if (slot == last) {
    const Bounds allowed = bounds.intersect(solve_for(slot, cell));
    return allowed.empty() ? bounds : allowed;
  }
  // The values that leave the last field a choice form one range. Usually those are the values that suit one
  // of the last field's bounds. Otherwise bisection finds the range from a value inside it.
  const auto leaves_a_choice = [&] {
    return !types_.bounds_of_slot(last).intersect(solve_for(last, cell)).empty();
  };
  solver_.environment[slot] = Value(bounds.low);
  const Bounds of_last = types_.bounds_of_slot(last);
  const auto fits = [&](int64_t value) { return solver_.holds_with(slot, value, leaves_a_choice); };
  for (const int64_t assumed : {of_last.low, of_last.high}) {
    solver_.environment[last] = Value(assumed);
    const Bounds range = bounds.intersect(solve_for(slot, cell));
    if (!range.empty() && fits(range.low) && fits(range.high)) return range;
  }
  for (const int64_t start : {bounds.low, bounds.high, bounds.clamp(cell.low)}) {
    if (!fits(start)) continue;
    const Bounds near =
        bounds.intersect({clamped(Int128{start} - cell.span()), clamped(Int128{start} + cell.span())});
    const int64_t low = solver_.furthest(slot, start, near.low, leaves_a_choice);
    return {low, solver_.furthest(slot, start, near.high, leaves_a_choice)};
  }
  return bounds;
}

}  // namespace judge::input
