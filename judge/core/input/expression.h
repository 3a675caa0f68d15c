#pragma once

#include <set>
#include <string>
#include <vector>

#include "judge/core/input/value.h"
#include "judge/core/support/error.h"

namespace judge::input {

// Steps of a calculation may pass 64 bits, as in 2^63 - 1. Its result may not.
__extension__ using Int128 = __int128;
constexpr Int128 magnitude(Int128 value) { return value < 0 ? -value : value; }

// Every name of a description has a slot, numbered in the order written.
using Slot = size_t;
using Slots = std::set<Slot>;
// The current value of each slot.
using Environment = std::vector<Value>;

// What kind of value a name or an expression has.
struct StaticType {
  bool text = false;
  int depth = 0;     // 0 for a single value, 1 for a list or string, 2 for a grid, ...
  int decimals = 0;  // of a number
  bool big = false;  // whether its numbers may pass 64 bits
  bool bag = false;  // which has a depth of 1

  [[nodiscard]] bool is_number() const { return !text && depth == 0; }
};

struct Expression {
  // clang-format off
  enum class Op {
    number, text, name, index, copies,
    negate, add, subtract, multiply, divide, remainder, power,
    less, less_equal, greater, greater_equal, equal, not_equal, logical_not, logical_and, logical_or,
    min, max, abs, length, sum, count,
    big, prime, gcd, root, bag, has, add_member, remove_member,
  };
  // clang-format on

  Op op = Op::number;
  Int128 number = 0;
  Value text;  // or a big number
  Slot slot = 0;
  std::vector<Expression> operands;
  StaticType static_type;
  std::string source;  // as written
  Location where;

  [[nodiscard]] bool is_constant() const { return op == Op::number || op == Op::text || op == Op::big; }
  void add_slots_to(Slots& slots) const;
  [[nodiscard]] bool uses(Slot name) const;
  [[nodiscard]] bool uses(std::initializer_list<Op> operators) const;
  // Whether its operands are just these two names, in either order.
  [[nodiscard]] bool is_on_names(Slot a, Slot b) const;
  // The parts that `and` joins, or else the whole.
  [[nodiscard]] std::vector<const Expression*> conjuncts() const;
};

// An overflow, a division by zero, or an index out of range.
class EvaluationError : public UserError {
 public:
  EvaluationError(const Expression& expression, std::string_view why);
  std::string cause;  // without the place
};

Value evaluate(const Expression& expression, const Environment& environment);
// For an expression whose shape is a number. Conditions give 0 or 1.
Int128 evaluate_int128(const Expression& expression, const Environment& environment);
[[noreturn]] void overflow(const Expression& expression);
inline int64_t evaluate_number(const Expression& expression, const Environment& environment) {
  const Int128 value =
      expression.op == Expression::Op::number ? expression.number : evaluate_int128(expression, environment);
  if (value < INT64_MIN || value > INT64_MAX) overflow(expression);
  return static_cast<int64_t>(value);
}

// What a function on a bag has after the bag: one value, or a list of several.
Value member_of(const Expression& call, const Environment& environment);

}  // namespace judge::input
