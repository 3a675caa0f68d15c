#include "judge/core/input/linear.h"

#include <algorithm>

namespace judge::input {

bool is_linear(const Expression& expression, Slot slot) {
  if (!expression.static_type.is_number() || expression.static_type.big) return false;
  if (expression.op == Expression::Op::name || !expression.uses(slot)) return true;
  const std::vector<Expression>& operands = expression.operands;
  const bool adds = expression.op == Expression::Op::add || expression.op == Expression::Op::subtract ||
                    expression.op == Expression::Op::negate;
  const bool scales =
      expression.op == Expression::Op::multiply && operands[0].uses(slot) != operands[1].uses(slot);
  return (adds || scales) &&
         std::ranges::all_of(operands, [&](const Expression& operand) { return is_linear(operand, slot); });
}

Bounds Linear::at_most(Int128 max) const {
  if (slope == 0) return kAnyNumber;
  return slope > 0 ? Bounds{INT64_MIN, clamped(floor_div(max - start, slope))}
                   : Bounds{clamped(-floor_div(max - start, -slope)), INT64_MAX};
}

Linear as_linear(const Expression& expression, Slot slot, Environment& environment) {
  environment[slot] = Value(0);
  const Int128 start = evaluate_int128(expression, environment);
  environment[slot] = Value(1);
  return {start, evaluate_int128(expression, environment) - start};
}

}  // namespace judge::input
