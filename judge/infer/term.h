#pragma once

#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace judge::infer {

// An arithmetic expression. In Hints it refers to values by the names that a statement or a program uses. In
// a Draft those names have been resolved to fields.
struct Term {
  enum class Op {
    number,
    // An unresolved name, with its subscript if it has one.
    name,
    // The value of a field of the draft.
    field,
    // The position, counting from 1, in the innermost list or repeat.
    index,
    // The "..." in a chain such as a_1 < ... < a_n.
    ellipsis,
    // |x|, which is the length of a string or the absolute value of a number.
    magnitude,
    // A call of min, max or gcd.
    call,
    negate,
    add,
    subtract,
    multiply,
    divide,
    remainder,
    power,
  };

  Op op = Op::number;
  // The digits of a number, a name, or the name of a function.
  std::string text = "0";
  std::string subscript;
  size_t field = 0;
  std::vector<Term> operands;

  // Writes a round number as people do, such as 2 * 10^5.
  static Term number(int64_t value);
  static Term named(std::string name) { return {Op::name, std::move(name)}; }
  static Term of_field(size_t index) { return {Op::field, "", "", index}; }
  static Term binary(Op op, Term left, Term right);

  // Returns this term plus a constant, and folds that into a constant which the term already adds.
  [[nodiscard]] Term plus(int64_t offset) const;
  // Returns whether this term or any part of it satisfies the predicate.
  [[nodiscard]] bool any(const std::function<bool(const Term&)>& predicate) const;
  [[nodiscard]] bool is_constant() const;

  friend bool operator==(const Term&, const Term&) = default;
};

// If the term is a field, or its length, plus -1, 0 or 1, returns that field and that offset.
std::optional<std::pair<size_t, int64_t>> as_offset_field(const Term& term);

// A long double holds every 64-bit integer exactly, and also bounds such as 0.5 and 10^100.
using Number = long double;
constexpr Number kInfinity = std::numeric_limits<Number>::infinity();
// Gives the value of a field or an index, or nothing if it has none.
using Valuation = std::function<std::optional<Number>(const Term& leaf)>;

// Returns nothing if some part has no value. Division rounds down, as it does in the input language.
std::optional<Number> evaluate(const Term& term, const Valuation& valuation = {});

// Writes the term in the input language. `leaf_text` writes a field, an index or a magnitude.
std::string to_text(const Term& term, const std::function<std::string(const Term&)>& leaf_text);

}  // namespace judge::infer
