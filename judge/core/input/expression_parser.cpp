#include "judge/core/input/parsers.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "judge/core/support/text.h"

#include "judge/core/input/big.h"

namespace judge::input {
namespace {

using Op = Expression::Op;
using Operators = std::map<std::string, Op>;

[[noreturn]] void reject(const Expression& expression, std::string_view why) {
  throw UserError(expression.where, fmt::format("{} {}", expression.source, why));
}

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

// A recursive-descent parser for expressions. It has one method for each level of precedence, from the
// loosest (`or`) to the tightest. Each node is type-checked and constant-folded as it is built.
class ExpressionParser {
 public:
  ExpressionParser(Tokens& tokens, const Scope& scope) : tokens_(tokens), scope_(scope) {}

  Expression disjunction() { return chain({{"or", Op::logical_or}}, &ExpressionParser::conjunction); }

 private:
  Expression conjunction() { return chain({{"and", Op::logical_and}}, &ExpressionParser::negation); }

  Expression negation() {
    const Token& first = tokens_.peek();
    return tokens_.accept("not") ? make(Op::logical_not, first, {negation()}) : comparison();
  }

  // Parses a comparison. Comparisons chain: `a < b < c` means `a < b and b < c`.
  Expression comparison() {
    static const Operators comparisons{{"<", Op::less},    {"<=", Op::less_equal},
                                       {">", Op::greater}, {">=", Op::greater_equal},
                                       {"==", Op::equal},  {"!=", Op::not_equal}};
    const Token& first = tokens_.peek();
    Expression left = terms();
    std::optional<Expression> all;
    while (const std::optional<Op> op = accept(comparisons)) {
      Expression right = terms();
      Expression link = make(*op, first, {std::move(left), right});
      all = all ? make(Op::logical_and, first, {std::move(*all), std::move(link)}) : std::move(link);
      left = std::move(right);
    }
    return all ? std::move(*all) : left;
  }

  Expression terms() { return chain({{"+", Op::add}, {"-", Op::subtract}}, &ExpressionParser::factors); }
  Expression factors() {
    return chain({{"*", Op::multiply}, {"/", Op::divide}, {"%", Op::remainder}},
                 &ExpressionParser::signed_power);
  }

  Expression signed_power() {
    const Token& first = tokens_.peek();
    if (tokens_.accept("-")) return make(Op::negate, first, {signed_power()});
    Expression base = primary();
    while (tokens_.accept("[")) {
      Expression position = disjunction();
      tokens_.expect("]");
      base = make(Op::index, first, {std::move(base), std::move(position)});
    }
    return tokens_.accept("^") ? make(Op::power, first, {std::move(base), signed_power()}) : base;
  }

  Expression primary() {
    const Token& token = tokens_.peek();
    if (tokens_.accept("(")) {
      Expression inner = disjunction();
      tokens_.expect(")");
      inner.source = tokens_.source_from(token);
      return inner;
    }
    if (token.kind == Token::Kind::symbol || token.kind == Token::Kind::end)
      tokens_.fail_expecting("a value");
    tokens_.next();
    if (token.kind == Token::Kind::name && tokens_.at("(")) return call(token);
    Expression leaf{.source = tokens_.source_from(token), .where = tokens_.where(token)};
    if (token.kind == Token::Kind::number) return number(std::move(leaf));
    if (token.kind == Token::Kind::text) {
      leaf.op = Op::text;
      leaf.text = Value::token(token.text);
      leaf.static_type.text = true;
    } else {
      leaf.op = Op::name;
      leaf.slot = scope_.find(token.text, leaf.where);
      leaf.static_type = scope_.static_type_of(leaf.slot);
    }
    return leaf;
  }

  // Gives a number literal, such as `12`, `1.5` or `2e5`, its value. A fraction is stored as an integer with
  // the fewest decimals that represent it exactly.
  static Expression number(Expression leaf) {
    constexpr size_t kMaxLength = 30;
    constexpr size_t kMaxExponentLength = 3;
    const std::string text = lower_case(leaf.source);
    const std::vector<std::string_view> mantissa_and_exponent = split(text, 'e');
    if (text.size() > kMaxLength && std::ranges::all_of(text, is_digit)) {
      leaf.op = Op::big;
      leaf.text = from_digits(text, /*negative=*/false);
      leaf.static_type.big = true;
      return leaf;
    }
    if (mantissa_and_exponent[0].size() > kMaxLength ||
        (mantissa_and_exponent.size() > 1 && mantissa_and_exponent[1].size() > kMaxExponentLength)) {
      reject(leaf, "does not fit in 64 bits");
    }
    int exponent = mantissa_and_exponent.size() > 1 ? std::stoi(std::string(mantissa_and_exponent[1])) : 0;
    bool after_point = false;
    for (const char c : mantissa_and_exponent[0]) {
      if (after_point) --exponent;
      after_point |= c == '.';
      if (c != '.') leaf.number = leaf.number * 10 + (c - '0');
    }
    for (; exponent < 0 && leaf.number % 10 == 0; ++exponent) leaf.number /= 10;
    if (exponent > static_cast<int>(kMaxLength))
      reject(leaf, "does not fit in 64 bits; write 10^k for a big number");
    if (exponent < -kMaxDecimals) reject(leaf, fmt::format("has more than {} decimals", kMaxDecimals));
    leaf.static_type.decimals = std::max(0, -exponent);
    return times_power_of_ten(std::move(leaf), std::max(0, exponent));
  }

  Expression call(const Token& name) {
    struct Function {
      Op op;
      size_t min_arguments;
      size_t max_arguments;
    };
    constexpr size_t kUnlimited = SIZE_MAX;
    static const std::map<std::string, Function> functions{{"min", {Op::min, 1, kUnlimited}},
                                                           {"max", {Op::max, 1, kUnlimited}},
                                                           {"abs", {Op::abs, 1, 1}},
                                                           {"len", {Op::length, 1, 1}},
                                                           {"sum", {Op::sum, 1, 1}},
                                                           {"count", {Op::count, 2, 2}},
                                                           {"gcd", {Op::gcd, 1, kUnlimited}},
                                                           {"prime", {Op::prime, 1, 1}},
                                                           {"sqrt", {Op::root, 1, 1}},
                                                           {"bag", {Op::bag, 0, kUnlimited}},
                                                           {"has", {Op::has, 2, kUnlimited}},
                                                           {"add", {Op::add_member, 2, kUnlimited}},
                                                           {"remove", {Op::remove_member, 2, kUnlimited}}};
    if (name.text == "prev" || name.text == "other") return prev_or_other(name);
    const auto function = functions.find(name.text);
    if (function == functions.end()) {
      tokens_.fail(name, fmt::format("{}(...) cannot be used in an expression; the functions are {}",
                                     name.text, join(keys_of(functions), ", ")));
    }
    const auto [op, min_arguments, max_arguments] = function->second;
    tokens_.expect("(");
    std::vector<Expression> arguments;
    if (min_arguments > 0 || !tokens_.at(")")) {
      do {
        arguments.push_back(disjunction());
      } while (tokens_.accept(","));
    }
    tokens_.expect(")");
    if (arguments.size() < min_arguments || arguments.size() > max_arguments)
      tokens_.fail(name,
                   fmt::format("{} takes {}{}", name.text, max_arguments == kUnlimited ? "at least " : "",
                               pluralize(min_arguments, "argument")));
    return make(op, name, std::move(arguments));
  }

  // Parses `prev(name)` or `other(name)`. The result refers to an extra slot, which ItemHistory fills with
  // the name's earlier value.
  Expression prev_or_other(const Token& function) {
    tokens_.expect("(");
    if (tokens_.peek().kind != Token::Kind::name) tokens_.fail_expecting("a name");
    const Token& name = tokens_.next();
    tokens_.expect(")");
    const Location where = tokens_.where(function);
    const Slot slot =
        scope_.alias(scope_.find(name.text, tokens_.where(name)), function.text == "other", where);
    return {.op = Op::name,
            .slot = slot,
            .static_type = scope_.static_type_of(slot),
            .source = tokens_.source_from(function),
            .where = where};
  }

  std::optional<Op> accept(const Operators& operators) {
    for (const auto& [text, op] : operators) {
      if (tokens_.accept(text)) return op;
    }
    return std::nullopt;
  }

  // Parses one or more operands that these left-associative operators join.
  Expression chain(const Operators& operators, Expression (ExpressionParser::*operand)()) {
    const Token& first = tokens_.peek();
    Expression result = (this->*operand)();
    while (const std::optional<Op> op = accept(operators)) {
      std::vector<Expression> operands;
      operands.push_back(std::move(result));
      operands.push_back((this->*operand)());
      result = make(*op, first, std::move(operands));
    }
    return result;
  }

  // Builds, type-checks and folds a node whose source text runs from `first` to the current token.
  Expression make(Op op, const Token& first, std::vector<Expression> operands) {
    Expression node{.op = op,
                    .operands = std::move(operands),
                    .source = tokens_.source_from(first),
                    .where = tokens_.where(first)};
    node.static_type = check_operands(node);
    return folded(std::move(node));
  }

  Tokens& tokens_;
  const Scope& scope_;
};

}  // namespace

Expression parse_expression(Tokens& tokens, const Scope& scope) {
  return ExpressionParser(tokens, scope).disjunction();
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

WhereCondition parse_where(Tokens& tokens, Scope scope, std::optional<StaticType> item) {
  WhereCondition where;
  if (item) where.item = scope.declare_item(*item);
  scope.allow_aliases(where.aliases);
  const Expression whole = as_number(parse_expression(tokens, scope));
  where.source = whole.source;
  for (const Expression* part : whole.conjuncts()) {
    Clause& clause = where.clauses.emplace_back(Clause{*part});
    for (const Alias& alias : where.aliases) {
      if (part->uses(alias.slot)) {
        clause.uses_other |= alias.is_other;
        clause.uses_prev |= !alias.is_other;
      }
      if (alias.is_other && part->op == Op::not_equal && part->is_on_names(alias.name, alias.slot))
        clause.unique = alias.name;
    }
  }
  return where;
}

Expression parse_number(const Snippet& snippet, const Scope& scope) {
  Tokens tokens(snippet);
  Expression expression = parse_expression(tokens, scope);
  tokens.expect_end();
  return as_number(std::move(expression));
}

Expression constant(int64_t number, const Location& where) {
  return {.number = number, .source = std::to_string(number), .where = where};
}

}  // namespace judge::input
