#pragma once

#include <set>
#include <string>
#include <vector>

#include "judge/core/input/value.h"
#include "judge/core/support/error.h"

namespace judge::input {

// Expressions are evaluated in 128 bits, so an intermediate result may exceed 64 bits, as in 2^63 - 1. The
// final value of a size or an ordinary bound may not.
__extension__ using Int128 = __int128;
constexpr Int128 magnitude(Int128 value) { return value < 0 ? -value : value; }

// The index of a name in a description. Names are numbered in the order in which they are declared.
using Slot = size_t;
using Slots = std::set<Slot>;
// The current value of each name, indexed by slot.
using Environment = std::vector<Value>;

// The kind of value that a name or an expression has, as far as it is known when the description is compiled.
struct StaticType {
  // Whether the value is text, or is a list that can hold text.
  bool text = false;
  // The nesting depth: 0 for a single value, 1 for a list, string or bag, 2 for a grid or graph.
  int depth = 0;
  // The number of decimals of its numbers, which are stored as integers scaled by 10^decimals.
  int decimals = 0;
  // Whether its numbers may exceed 64 bits.
  bool big = false;
  // Whether the value is a multiset (see bag.h).
  bool bag = false;
  // Whether the value is the edges of a tree or a graph, and whether those have directions.
  bool graph = false;
  bool directed = false;

  [[nodiscard]] bool is_number() const { return !text && depth == 0; }
};

// A node of a parsed expression, such as `n - 1` or `sum(a) <= 100`.
struct Expression {
  // The kind of node. `copies` is `n * "x"` in a shuffle, `big` is a constant too large for `number`, and
  // `root` is sqrt().
  // clang-format off
  enum class Op {
    number, text, name, index, copies,
    negate, add, subtract, multiply, divide, remainder, power,
    less, less_equal, greater, greater_equal, equal, not_equal, logical_not, logical_and, logical_or,
    min, max, abs, length, sum, count,
    big, prime, gcd, root, bag, has, add_member, remove_member,
    degree, edge, path,
  };
  // clang-format on

  Op op = Op::number;
  Int128 number = 0;
  // The constant of an Op::text or Op::big node.
  Value text;
  // The name that an Op::name node refers to.
  Slot slot = 0;
  std::vector<Expression> operands;
  StaticType static_type;
  // The expression as the user wrote it, for messages.
  std::string source;
  Location where;

  [[nodiscard]] bool is_constant() const { return op == Op::number || op == Op::text || op == Op::big; }
  // Adds every slot that the expression uses to `slots`.
  void add_slots_to(Slots& slots) const;
  [[nodiscard]] bool uses(Slot name) const;
  // Returns whether any of these operators occurs anywhere in the expression.
  [[nodiscard]] bool uses(std::initializer_list<Op> operators) const;
  // Returns whether this node's two operands are exactly the names `a` and `b`, in either order.
  [[nodiscard]] bool is_on_names(Slot a, Slot b) const;
  // Splits `a and b and c` into its parts. Any other expression is its own single part.
  [[nodiscard]] std::vector<const Expression*> conjuncts() const;
};

// The error for an expression that has no value: an overflow, a division by zero, or an index out of range.
class EvaluationError : public UserError {
 public:
  EvaluationError(const Expression& expression, std::string_view why);
  // The message without its `file:line:` prefix.
  std::string cause;
};

// Evaluates an expression of any static type. Throws EvaluationError.
Value evaluate(const Expression& expression, const Environment& environment);
// Evaluates an expression whose static type is a number. A condition gives 0 or 1. Throws EvaluationError.
Int128 evaluate_int128(const Expression& expression, const Environment& environment);
// Throws the EvaluationError which says that the expression does not fit in 64 bits.
[[noreturn]] void overflow(const Expression& expression);
// Evaluates a numeric expression, and throws EvaluationError unless the result fits in 64 bits.
inline int64_t evaluate_number(const Expression& expression, const Environment& environment) {
  if (expression.op == Expression::Op::name && !expression.static_type.big)
    return environment[expression.slot].number();
  const Int128 value =
      expression.op == Expression::Op::number ? expression.number : evaluate_int128(expression, environment);
  if (value < INT64_MIN || value > INT64_MAX) overflow(expression);
  return static_cast<int64_t>(value);
}

// Returns the member that a call such as `has(s, x)` or `add(s, u, v)` refers to: the one argument after the
// bag, or a list of the arguments if there are several.
Value member_of(const Expression& call, const Environment& environment);

}  // namespace judge::input
