#pragma once

#include <set>
#include <string>
#include <vector>

#include "judge/input/value.h"
#include "judge/support/error.h"

namespace judge::input {

// Steps of a calculation may pass 64 bits, as in 2^63 - 1. Its result may not.
__extension__ using Wide = __int128;
constexpr Wide magnitude(Wide value) { return value < 0 ? -value : value; }

// Every name of a description has a slot, numbered in the order written.
using Slot = size_t;
using Slots = std::set<Slot>;
// The current value of each slot.
using Environment = std::vector<Value>;

// What kind of value a name or an expression has.
struct Shape {
  bool text = false;
  int depth = 0;     // 0 for a single value, 1 for a list or string, 2 for a grid, ...
  int decimals = 0;  // of a number

  [[nodiscard]] bool is_number() const { return !text && depth == 0; }
};

struct Expression {
  // clang-format off
  enum class Op {
    number, text, name, index, copies,
    negate, add, subtract, multiply, divide, remainder, power,
    less, less_equal, greater, greater_equal, equal, not_equal, logical_not, logical_and, logical_or,
    min, max, abs, length, sum, count,
  };
  // clang-format on

  Op op = Op::number;
  Wide number = 0;
  Value text;
  Slot slot = 0;
  std::vector<Expression> operands;
  Shape shape;
  std::string source;  // as written
  Location where;

  [[nodiscard]] bool is_constant() const { return op == Op::number || op == Op::text; }
  void add_slots_to(Slots& slots) const;
};

// An overflow, a division by zero, or an index out of range.
class EvaluationError : public UserError {
 public:
  EvaluationError(const Expression& expression, std::string_view why);
  std::string cause;  // without the place
};

Value evaluate(const Expression& expression, const Environment& environment);
// For an expression whose shape is a number. Conditions give 0 or 1.
int64_t evaluate_number(const Expression& expression, const Environment& environment);
Wide evaluate_wide(const Expression& expression, const Environment& environment);

}  // namespace judge::input
