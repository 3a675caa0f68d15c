#include "judge/infer/term.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "judge/core/support/text.h"
#include "judge/core/support/units.h"

namespace judge::infer {
namespace {

int precedence_of(Term::Op op) {
  if (op == Term::Op::add || op == Term::Op::subtract) return 1;
  if (op == Term::Op::multiply || op == Term::Op::divide || op == Term::Op::remainder) return 2;
  if (op == Term::Op::negate) return 3;
  return op == Term::Op::power ? 4 : 5;
}

std::optional<Number> apply_operator(const Term& term, const std::vector<Number>& values) {
  switch (term.op) {
    case Term::Op::magnitude: return std::abs(values[0]);
    case Term::Op::negate: return -values[0];
    case Term::Op::add: return values[0] + values[1];
    case Term::Op::subtract: return values[0] - values[1];
    case Term::Op::multiply: return values[0] * values[1];
    case Term::Op::divide: return std::floor(values[0] / values[1]);
    case Term::Op::remainder: return values[0] - std::floor(values[0] / values[1]) * values[1];
    case Term::Op::power: return std::pow(values[0], values[1]);
    case Term::Op::call:
      if (term.text == "gcd") return std::nullopt;
      return term.text == "min" ? std::ranges::min(values) : std::ranges::max(values);
    default: return std::nullopt;
  }
}

}  // namespace

Term Term::number(int64_t value) {
  constexpr int kMinZerosForPower = 4;
  if (value < 0 && value != INT64_MIN) return {Term::Op::negate, "", "", 0, {number(-value)}};
  int64_t factor = value;
  int zeros = 0;
  for (; factor != 0 && factor % 10 == 0; factor /= 10) ++zeros;
  if (zeros < kMinZerosForPower || factor > 9) return {Term::Op::number, std::to_string(value)};
  const Term power = binary(Term::Op::power, number(10), number(zeros));
  return factor == 1 ? power : binary(Term::Op::multiply, number(factor), power);
}

Term Term::binary(Op op, Term left, Term right) {
  Term result{op, ""};
  result.operands.push_back(std::move(left));
  result.operands.push_back(std::move(right));
  return result;
}

Term Term::plus(int64_t offset) const {
  constexpr Number kMaxFolded = 9999;
  if (offset == 0) return *this;
  const auto small_integer = [&](const Term& term) -> std::optional<int64_t> {
    const std::optional<Number> value = evaluate(term);
    if (!value || std::abs(*value) > kMaxFolded || *value != std::floor(*value)) return std::nullopt;
    return static_cast<int64_t>(*value);
  };
  if (const std::optional<int64_t> value = small_integer(*this)) return number(*value + offset);
  if (op == Term::Op::add || op == Term::Op::subtract) {
    if (const std::optional<int64_t> added = small_integer(operands[1]))
      return operands[0].plus(offset + (op == Term::Op::add ? *added : -*added));
  }
  return binary(offset > 0 ? Term::Op::add : Term::Op::subtract, *this, number(std::abs(offset)));
}

bool Term::any(const std::function<bool(const Term&)>& predicate) const {
  return predicate(*this) ||
         std::ranges::any_of(operands, [&](const Term& part) { return part.any(predicate); });
}

bool Term::is_constant() const {
  return !any([](const Term& part) { return part.op != Term::Op::number && part.operands.empty(); });
}

std::optional<std::pair<size_t, int64_t>> as_offset_field(const Term& term) {
  for (const int64_t offset : {0, 1, -1}) {
    const Term rest = term.plus(-offset);
    const Term& inner = rest.op == Term::Op::magnitude ? rest.operands[0] : rest;
    if (inner.op == Term::Op::field) return std::pair(inner.field, offset);
  }
  return std::nullopt;
}

std::optional<Number> evaluate(const Term& term, const Valuation& valuation) {
  if (term.op == Term::Op::number) return parse_wide_decimal(term.text);
  if (term.operands.empty()) return valuation ? valuation(term) : std::nullopt;
  std::vector<Number> values;
  for (const Term& operand : term.operands) {
    const std::optional<Number> value = evaluate(operand, valuation);
    if (!value) return std::nullopt;
    values.push_back(*value);
  }
  const std::optional<Number> result = apply_operator(term, values);
  return result && !std::isnan(*result) ? result : std::nullopt;
}

std::string to_text(const Term& term, const std::function<std::string(const Term&)>& leaf_text) {
  static const std::map<Term::Op, std::string> kSymbols{
      {Term::Op::add, " + "},    {Term::Op::subtract, " - "},  {Term::Op::multiply, " * "},
      {Term::Op::divide, " / "}, {Term::Op::remainder, " % "}, {Term::Op::power, "^"}};
  if (term.op == Term::Op::number) return term.text;
  if (term.operands.empty() || term.op == Term::Op::magnitude) return leaf_text(term);
  std::vector<std::string> parts;
  for (const Term& operand : term.operands) {
    const int gap = precedence_of(operand.op) - precedence_of(term.op);
    const bool may_tie = parts.empty() && term.op != Term::Op::power;
    const bool needs_brackets = term.op != Term::Op::call && (gap < 0 || (gap == 0 && !may_tie));
    const std::string text = to_text(operand, leaf_text);
    parts.push_back(needs_brackets ? "(" + text + ")" : text);
  }
  if (term.op == Term::Op::call) return term.text + "(" + join(parts, ", ") + ")";
  return term.op == Term::Op::negate ? "-" + parts[0] : join(parts, kSymbols.at(term.op));
}

}  // namespace judge::infer
