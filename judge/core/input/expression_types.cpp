#include "judge/core/input/expression_types.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "judge/core/input/big.h"
#include "judge/core/input/parsers.h"

namespace judge::input {
namespace {

using Op = Expression::Op;

void require_number(const Expression& expression) {
  if (expression.static_type.depth > 0) reject(expression, "is a list or string, where a number is needed");
  if (expression.static_type.text) reject(expression, "is text, where a number is needed");
}

// Replaces an operation on constant numbers by its result (constant folding), and returns any other node as
// it is. The result is an Op::big node only if it is too long for 128 bits.
Expression folded(Expression expression) {
  const auto is_number = [](const Expression& operand) {
    return operand.op == Op::number || operand.op == Op::big;
  };
  if (expression.static_type.bag || !std::ranges::all_of(expression.operands, is_number)) return expression;
  // Integer powers and products are computed exactly, since a bound such as 10^1000 is allowed.
  const bool may_grow = expression.op == Op::power || expression.op == Op::multiply;
  expression.static_type.big |= may_grow && expression.static_type.decimals == 0;
  const Value value = evaluate_exactly(expression, {});
  const std::optional<Int128> number =
      expression.static_type.big ? int128_of(value) : evaluate_int128(expression, {});
  expression.static_type.big = !number;
  expression.op = number ? Op::number : Op::big;
  expression.number = number.value_or(0);
  expression.text = value;
  expression.operands.clear();
  return expression;
}

// Scales all operands to the same number of decimals, and returns that number.
int align_decimals(std::vector<Expression>& operands) {
  int decimals = 0;
  for (const Expression& operand : operands) decimals = std::max(decimals, operand.static_type.decimals);
  for (Expression& operand : operands) operand = as_number(std::move(operand), decimals);
  return decimals;
}

bool any_is_big(const std::vector<Expression>& operands) {
  return std::ranges::any_of(operands, [](const Expression& operand) { return operand.static_type.big; });
}

// Checks that the two operands can be compared, and returns the static type of the result.
StaticType check_comparison(Expression& node) {
  const StaticType left = node.operands[0].static_type;
  const StaticType right = node.operands[1].static_type;
  if (left.bag || right.bag) reject(node, "compares a bag");
  if (left.is_number() && right.is_number()) {
    align_decimals(node.operands);
  } else if (!left.text && !right.text && left.depth != right.depth) {
    reject(node, "compares a list with a number");
  } else if ((left.is_number() && node.operands[1].op == Op::text) ||
             (right.is_number() && node.operands[0].op == Op::text)) {
    reject(node, "compares text with a number");
  }
  return {};
}

// Checks an operation on a list (indexing, len, count, sum, min, max or gcd), and returns its static type.
StaticType check_list_function(Expression& node) {
  const Expression& list = node.operands[0];
  if (list.static_type.depth == 0 && !(node.op == Op::length && list.static_type.text))
    reject(list, "is not a list or string");
  if (node.op == Op::index) {
    node.operands[1] = as_number(std::move(node.operands[1]));
    return {list.static_type.text, list.static_type.depth - 1, list.static_type.decimals,
            list.static_type.big};
  }
  if (node.op == Op::length) return {};
  if (node.op == Op::count) {
    if (!list.static_type.text)
      node.operands[1] = as_number(std::move(node.operands[1]), list.static_type.decimals);
    return {};
  }
  if (list.static_type.text) reject(list, "holds text, where numbers are needed");
  if (list.static_type.big) reject(list, "holds numbers beyond 64 bits");
  if (list.static_type.bag && node.op != Op::min && node.op != Op::max)
    reject(list, "is a bag, where a list is needed");
  return {.decimals = list.static_type.decimals};
}

// Checks the arguments of bag(), has(), add() or remove(), and returns the static type of the result.
StaticType check_bag_function(const Expression& node) {
  for (const Expression& operand : node.operands) {
    const bool is_first = &operand == node.operands.data();
    if (node.op == Op::bag && (operand.static_type.depth == 0 || operand.static_type.bag))
      reject(operand, "is not a list or string");
    if (node.op != Op::bag && operand.static_type.bag != is_first)
      reject(operand, is_first ? "is not a bag; make one with 'let: s = bag()'" : "cannot be in a bag");
  }
  return node.op == Op::has ? StaticType() : StaticType{.depth = 1, .bag = true};
}

// Checks the arguments of degree(), edge() or path(), which are a graph and then vertices.
StaticType check_graph_function(Expression& node) {
  if (!node.operands[0].static_type.graph) reject(node.operands[0], "is not a tree or a graph");
  for (Expression& vertex : std::span(node.operands).subspan(1)) vertex = as_number(std::move(vertex));
  return {};
}

// Checks a multiplication and returns its static type. A product with text, such as `n * "x"`, becomes an
// Op::copies node whose first operand is the count.
StaticType check_product(Expression& node) {
  std::vector<Expression>& operands = node.operands;
  if (operands[0].op == Op::text) std::swap(operands[0], operands[1]);
  if (operands[1].op == Op::text) {
    node.op = Op::copies;
    operands[0] = as_number(std::move(operands[0]));
    return {.text = true, .depth = 1};
  }
  for (const Expression& operand : operands) require_number(operand);
  const int decimals = operands[0].static_type.decimals + operands[1].static_type.decimals;
  if (decimals > 2 * kMaxDecimals) reject(node, "has too many decimals");
  return {.decimals = decimals, .big = any_is_big(operands)};
}

// Type-checks a node and returns its static type. It may rescale the operands to a common number of decimals.
// Throws UserError.
StaticType check_operands(Expression& node) {
  for (const Expression& operand : node.operands) {
    if (operand.op == Op::copies) reject(operand, "can only be used by itself, as a part of a shuffle");
  }
  switch (node.op) {
    case Op::less:
    case Op::less_equal:
    case Op::greater:
    case Op::greater_equal:
    case Op::equal:
    case Op::not_equal: return check_comparison(node);
    case Op::index:
    case Op::length:
    case Op::sum:
    case Op::count: return check_list_function(node);
    case Op::multiply: return check_product(node);
    case Op::bag:
    case Op::has:
    case Op::add_member:
    case Op::remove_member: return check_bag_function(node);
    case Op::degree:
    case Op::edge:
    case Op::path: return check_graph_function(node);
    case Op::gcd:
      for (Expression& operand : node.operands) {
        if (node.operands.size() > 1) operand = as_number(std::move(operand));
      }
      return node.operands.size() == 1 ? check_list_function(node) : StaticType();
    case Op::min:
    case Op::max:
      if (node.operands.size() == 1) return check_list_function(node);
      [[fallthrough]];
    case Op::negate:
    case Op::abs:
    case Op::add:
    case Op::subtract: return {.decimals = align_decimals(node.operands), .big = any_is_big(node.operands)};
    default:
      for (Expression& operand : node.operands) operand = as_number(std::move(operand));
      return {.big = any_is_big(node.operands) &&
                     (node.op == Op::divide || node.op == Op::remainder || node.op == Op::power)};
  }
}

}  // namespace

void reject(const Expression& expression, std::string_view why) {
  throw UserError(expression.where, fmt::format("{} {}", expression.source, why));
}

Expression checked_and_folded(Expression node) {
  node.static_type = check_operands(node);
  return folded(std::move(node));
}

Expression times_power_of_ten(Expression expression, int exponent) {
  if (exponent == 0) return expression;
  Expression factor = constant(1, expression.where);
  for (int i = 0; i < exponent; ++i) factor.number *= 10;
  Expression scaled{.op = Op::multiply,
                    .static_type = expression.static_type,
                    .source = expression.source,
                    .where = expression.where};
  scaled.operands.push_back(std::move(expression));
  scaled.operands.push_back(std::move(factor));
  return folded(std::move(scaled));
}

Expression as_number(Expression expression, int decimals) {
  require_number(expression);
  if (expression.static_type.decimals > decimals) {
    reject(expression,
           decimals == 0 ? "is not a whole number" : fmt::format("has more than {} decimals", decimals));
  }
  const int missing = decimals - std::exchange(expression.static_type.decimals, decimals);
  return times_power_of_ten(std::move(expression), missing);
}

}  // namespace judge::input
