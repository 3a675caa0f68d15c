#include "judge/core/input/expression.h"

#include <fmt/core.h>

#include "judge/core/input/bag.h"
#include "judge/core/input/big.h"
#include "judge/core/input/graph_index.h"
#include "judge/core/input/linear.h"
#include "judge/core/input/number_theory.h"

namespace judge::input {
namespace {

using Op = Expression::Op;

// The limit on intermediate results. It leaves enough headroom that a sum cannot overflow 128 bits.
constexpr Int128 kMaxMagnitude = Int128{1} << 120U;

Int128 checked(const Expression& expression, Int128 value) {
  if (value > kMaxMagnitude || value < -kMaxMagnitude) overflow(expression);
  return value;
}

Int128 product(const Expression& expression, Int128 a, Int128 b) {
  // Small factors cannot overflow, so they skip the slow 128-bit division in the check.
  const bool small = magnitude(a) <= INT32_MAX && magnitude(b) <= INT64_MAX;
  if (!small && a != 0 && magnitude(b) > kMaxMagnitude / magnitude(a)) overflow(expression);
  return a * b;
}

Int128 power(const Expression& expression, Int128 base, Int128 exponent) {
  if (exponent < 0) throw EvaluationError(expression, "has a negative exponent");
  // The powers of -1, 0 and 1 depend only on the exponent's parity, so a huge exponent becomes 1 or 2.
  if (magnitude(base) <= 1 && exponent > 2) exponent = 2 - exponent % 2;
  Int128 result = 1;
  for (; exponent > 0; --exponent) result = product(expression, result, base);
  return result;
}

Int128 floor_quotient(const Expression& expression, Int128 a, Int128 b) {
  if (b == 0) throw EvaluationError(expression, "divides by zero");
  return floor_div(a, b);
}

Int128 arithmetic(const Expression& expression, Int128 a, Int128 b) {
  switch (expression.op) {
    case Op::add: return checked(expression, a + b);
    case Op::subtract: return checked(expression, a - b);
    case Op::multiply: return product(expression, a, b);
    case Op::divide: return floor_quotient(expression, a, b);
    case Op::remainder: return a - b * floor_quotient(expression, a, b);
    default: return power(expression, a, b);
  }
}

std::strong_ordering compare_operands(const Expression& left, const Expression& right,
                                      const Environment& environment) {
  if (!left.static_type.is_number() || !right.static_type.is_number())
    return evaluate(left, environment) <=> evaluate(right, environment);
  if (left.static_type.big || right.static_type.big)
    return evaluate_exactly(left, environment) <=> evaluate_exactly(right, environment);
  return evaluate_int128(left, environment) <=> evaluate_int128(right, environment);
}

bool comparison_holds(const Expression& expression, const Environment& environment) {
  const std::strong_ordering order =
      compare_operands(expression.operands[0], expression.operands[1], environment);
  switch (expression.op) {
    case Op::less: return std::is_lt(order);
    case Op::less_equal: return std::is_lteq(order);
    case Op::greater: return std::is_gt(order);
    case Op::greater_equal: return std::is_gteq(order);
    case Op::equal: return std::is_eq(order);
    default: return std::is_neq(order);
  }
}

template <typename Visit>
void for_each_number(const Value& value, const Visit& visit) {
  if (value.is_number()) visit(value.number());
  for (const Value& item : value.items()) for_each_number(item, visit);
}

// Returns the bag's member at this position in ascending order, counting from 1.
Int128 ranked_member(const Expression& expression, const Value& bag, int64_t position) {
  if (position < 1 || position > bag_size(bag))
    throw EvaluationError(expression,
                          fmt::format("asks for member {}, but the bag has {}", position, bag_size(bag)));
  const Value& member = bag_member(bag, position - 1);
  if (!member.is_number()) throw EvaluationError(expression, "is not a single number");
  return member.number();
}

// Evaluates min(), max() or gcd(), over several numbers or over the numbers of a list or bag.
Int128 min_max_or_gcd(const Expression& expression, const Environment& environment) {
  if (expression.operands[0].static_type.bag) {
    const Value bag = evaluate(expression.operands[0], environment);
    return ranked_member(expression, bag, expression.op == Op::min ? 1 : bag_size(bag));
  }
  bool has_number = false;
  Int128 best = 0;
  const auto consider = [&](Int128 value) {
    if (expression.op == Op::gcd) {
      best = gcd128(best, value);
    } else if (!has_number || (expression.op == Op::min ? value < best : value > best)) {
      best = value;
    }
    has_number = true;
  };
  for (const Expression& operand : expression.operands) {
    if (operand.static_type.is_number()) {
      consider(evaluate_int128(operand, environment));
    } else {
      for_each_number(evaluate(operand, environment), consider);
    }
  }
  if (!has_number) throw EvaluationError(expression, "is applied to an empty list");
  return best;
}

// Counts the items that equal `wanted`, at any depth of nesting.
int64_t occurrences(const Value& list, const Value& wanted) {
  int64_t count = 0;
  for (const Value& item : list.items()) count += item == wanted ? 1 : occurrences(item, wanted);
  return count;
}

// Evaluates len(), sum(), count() or has().
Int128 aggregate(const Expression& expression, const Environment& environment) {
  const Value list = evaluate(expression.operands[0], environment);
  if (expression.operands[0].static_type.bag) {
    if (expression.op == Op::length) return bag_size(list);
    const int64_t copies = bag_count(list, member_of(expression, environment));
    return expression.op == Op::has ? std::min<int64_t>(copies, 1) : copies;
  }
  if (expression.op == Op::count) return occurrences(list, evaluate(expression.operands[1], environment));
  if (expression.op == Op::length) {
    // ConstraintSolver tries out a length by putting that number in the list's slot.
    if (list.is_number()) return list.number();
    return list.is_token() ? static_cast<int64_t>(list.text().size()) : list.size();
  }
  Int128 total = 0;
  for_each_number(list, [&](int64_t number) { total += number; });
  return total;
}

// Evaluates sqrt() or prime() on a number.
Int128 sqrt_or_prime(const Expression& expression, Int128 number) {
  if (expression.op == Op::root && number < 0)
    throw EvaluationError(expression, "is applied to a negative number");
  if (expression.op == Op::root) return square_root(number);
  if (number > UINT64_MAX) overflow(expression);
  return number > 0 && is_prime(static_cast<uint64_t>(number)) ? 1 : 0;
}

// Evaluates degree(), edge() or path().
Int128 ask_graph(const Expression& call, const Environment& environment) {
  const int64_t from = evaluate_number(call.operands[1], environment);
  const int64_t to = evaluate_number(call.operands.back(), environment);
  GraphIndex& graph = GraphIndex::of(call.operands[0], environment);
  if (call.op == Op::degree) return graph.degree(from);
  const bool holds = call.op == Op::edge ? graph.has_edge(from, to) : graph.has_path(from, to, call);
  return holds ? 1 : 0;
}

// Evaluates bag(), add() or remove(), which each return a bag.
Value evaluate_bag(const Expression& expression, const Environment& environment) {
  if (expression.op != Op::bag) {
    return bag_with(evaluate(expression.operands[0], environment), member_of(expression, environment),
                    expression.op == Op::add_member);
  }
  Value bag = Value::list({});
  for (const Expression& list : expression.operands) {
    const Value members = evaluate(list, environment);
    for (const Value& member : members.items()) bag = bag_with(bag, member, /*add=*/true);
  }
  return bag;
}

}  // namespace

void overflow(const Expression& expression) { throw EvaluationError(expression, "does not fit in 64 bits"); }

Value member_of(const Expression& call, const Environment& environment) {
  if (call.operands.size() == 2) return evaluate(call.operands[1], environment);
  std::vector<Value> parts;
  for (const Expression& part : std::span(call.operands).subspan(1))
    parts.push_back(evaluate(part, environment));
  return Value(std::move(parts));
}

bool Expression::uses(Slot name) const {
  return op == Op::name
             ? slot == name
             : std::ranges::any_of(operands, [&](const Expression& operand) { return operand.uses(name); });
}

bool Expression::uses(std::initializer_list<Op> operators) const {
  return std::ranges::count(operators, op) > 0 ||
         std::ranges::any_of(operands, [&](const Expression& operand) { return operand.uses(operators); });
}

bool Expression::is_on_names(Slot a, Slot b) const {
  return operands.size() == 2 && operands[0].op == Op::name && operands[1].op == Op::name && uses(a) &&
         uses(b);
}

std::vector<const Expression*> Expression::conjuncts() const {
  if (op != Op::logical_and) return {this};
  std::vector<const Expression*> all = operands[0].conjuncts();
  for (const Expression* conjunct : operands[1].conjuncts()) all.push_back(conjunct);
  return all;
}

void Expression::add_slots_to(Slots& slots) const {
  if (op == Op::name) slots.insert(slot);
  for (const Expression& operand : operands) operand.add_slots_to(slots);
}

EvaluationError::EvaluationError(const Expression& expression, std::string_view why)
    : UserError(expression.where, fmt::format("{} {}", expression.source, why)),
      cause(fmt::format("{} {}", expression.source, why)) {}

Value evaluate(const Expression& expression, const Environment& environment) {
  if (expression.op == Op::text || expression.op == Op::big) return expression.text;
  if (expression.op == Op::name) return environment[expression.slot];
  if (expression.static_type.bag) return evaluate_bag(expression, environment);
  if (expression.op != Op::index)
    return expression.static_type.big ? evaluate_big(expression, environment)
                                      : Value(evaluate_number(expression, environment));
  const Value list = evaluate(expression.operands[0], environment);
  const int64_t position = evaluate_number(expression.operands[1], environment);
  if (expression.operands[0].static_type.bag) return big_of(ranked_member(expression, list, position));
  if (position < 1 || position > list.size()) {
    throw EvaluationError(expression,
                          fmt::format("asks for item {}, but the list has {}", position, list.size()));
  }
  return list[static_cast<size_t>(position - 1)];
}

Int128 evaluate_int128(const Expression& expression, const Environment& environment) {
  const auto operand = [&](size_t index) { return evaluate_int128(expression.operands[index], environment); };
  if (expression.static_type.big) {
    const std::optional<Int128> number = int128_of(evaluate(expression, environment));
    if (!number) overflow(expression);
    return *number;
  }
  switch (expression.op) {
    case Op::number: return expression.number;
    case Op::name: return environment[expression.slot].number();
    case Op::index: return evaluate(expression, environment).number();
    case Op::negate: return -operand(0);
    case Op::abs: return magnitude(operand(0));
    case Op::logical_not: return operand(0) == 0 ? 1 : 0;
    case Op::logical_and: return operand(0) != 0 && operand(1) != 0 ? 1 : 0;
    case Op::logical_or: return operand(0) != 0 || operand(1) != 0 ? 1 : 0;
    case Op::prime:
    case Op::root: return sqrt_or_prime(expression, operand(0));
    case Op::gcd:
    case Op::min:
    case Op::max: return min_max_or_gcd(expression, environment);
    case Op::has:
    case Op::length:
    case Op::sum:
    case Op::count: return aggregate(expression, environment);
    case Op::degree:
    case Op::edge:
    case Op::path: return ask_graph(expression, environment);
    case Op::less:
    case Op::less_equal:
    case Op::greater:
    case Op::greater_equal:
    case Op::equal:
    case Op::not_equal: return comparison_holds(expression, environment) ? 1 : 0;
    case Op::text:
    case Op::copies: throw EvaluationError(expression, "is not a number");
    default: {
      const Int128 left = operand(0);
      return arithmetic(expression, left, operand(1));
    }
  }
}

}  // namespace judge::input
