#pragma once

// Generates a layout such as `disjoint_intervals(x - r, x + r)`, whose ends are computed from the fields of
// an iteration. The axis is planned as for plain intervals. Each planned interval is then a cell, and the
// fields of its iteration are kept to the values that leave the computed interval inside that cell.

#include "judge/core/generate/layouts.h"
#include "judge/core/generate/type_generator.h"

namespace judge::input {

class ComputedIntervals {
 public:
  // The repeat's layout must have computed ends.
  ComputedIntervals(const Repeat& repeat, ConstraintSolver& solver, TypeGenerator& types)
      : repeat_(repeat), layout_(repeat.layout.value()), solver_(solver), types_(types) {}

  // Sets the part of the axis that the intervals can reach, and their minimum length.
  void measure(LayoutArea& area);
  // Returns the part of `bounds` for which the interval can lie within the cell, given the earlier fields.
  // `slot` must be one of the layout's.
  Bounds restrict_bounds(Slot slot, Bounds bounds, Bounds cell);

 private:
  // Returns the values of one field that keep the interval within the cell, if the other field stays as it
  // is.
  Bounds solve_for(Slot slot, Bounds cell);

  const Repeat& repeat_;
  const Layout& layout_;
  ConstraintSolver& solver_;
  TypeGenerator& types_;
};

}  // namespace judge::input
