#pragma once

#include "judge/core/input/layout.h"
#include "judge/core/input/random.h"

namespace judge::input {

// Where the figures of a layout can be.
struct LayoutArea {
  std::array<Bounds, 4> bounds;  // of each number, at their widest
  Figure lowest;                 // with each number as low as those before it allow
  bool keeps_order = false;      // of the shapes, from left to right, which a `where` is likely to ask for
  bool fills = false;  // whether shapes are to be as large as they can, which suits a condition on their size
};

// Figures that meet the layout. If there is no room for so many, as many as there is.
std::vector<Figure> plan_layout(const Layout& layout, const LayoutArea& canvas, int64_t count,
                                Random& random);

}  // namespace judge::input
