#pragma once

#include "judge/core/input/layout.h"
#include "judge/core/input/random.h"

namespace judge::input {

// Wider bounds could overflow, and the layout check rejects numbers beyond these anyway.
constexpr Bounds kWidestLayout{-1'000'000'000'000'000'000, 1'000'000'000'000'000'000};

// The space that the bounds of a repeat's fields leave for the figures of its layout.
struct LayoutArea {
  // The widest range of each number of a Figure.
  std::array<Bounds, 4> bounds;
  // The figure in which each number is as low as the numbers before it allow. It shows the minimum size of a
  // figure.
  Figure lowest;
  // Whether to list the figures from left to right, as a `where` that uses prev() is likely to require.
  bool keeps_order = false;
  // Whether to make the figures as large as possible, which suits a condition on their minimum size.
  bool fills = false;
};

// Returns `count` figures that satisfy the layout, or as many as it can fit into the area.
std::vector<Figure> plan_layout(const Layout& layout, const LayoutArea& area, int64_t count, Random& random);

}  // namespace judge::input
