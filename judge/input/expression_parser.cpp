#include "judge/input/parsers.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "judge/support/text.h"

namespace judge::input {
namespace {

using Op = Expression::Op;
using Operators = std::map<std::string, Op>;

[[noreturn]] void reject(const Expression& expression, std::string_view why) {
  throw UserError(expression.where, fmt::format("{} {}", expression.source, why));
}

void require_number(const Expression& expression) {
  if (expression.shape.depth > 0) reject(expression, "is a list or string, where a number is needed");
  if (expression.shape.text) reject(expression, "is text, where a number is needed");
}

Expression folded(Expression expression) {
  const auto is_number = [](const Expression& operand) { return operand.op == Op::number; };
  if (std::ranges::all_of(expression.operands, is_number)) {
    expression.number = evaluate_wide(expression, {});
    expression.op = Op::number;
    expression.operands.clear();
  }
  return expression;
}

Expression times_power_of_ten(Expression expression, int exponent) {
  if (exponent == 0) return expression;
  Expression factor = constant(1, expression.where);
  for (int i = 0; i < exponent; ++i) factor.number *= 10;
  Expression scaled{
      .op = Op::multiply, .shape = expression.shape, .source = expression.source, .where = expression.where};
  scaled.operands.push_back(std::move(expression));
  scaled.operands.push_back(std::move(factor));
  return folded(std::move(scaled));
}

// Gives all operands the same number of decimals, and returns it.
int align(std::vector<Expression>& operands) {
  int decimals = 0;
  for (const Expression& operand : operands) decimals = std::max(decimals, operand.shape.decimals);
  for (Expression& operand : operands) operand = as_number(std::move(operand), decimals);
  return decimals;
}

Shape check_comparison(Expression& node) {
  const Shape left = node.operands[0].shape;
  const Shape right = node.operands[1].shape;
  if (left.is_number() && right.is_number()) {
    align(node.operands);
  } else if (!left.text && !right.text && left.depth != right.depth) {
    reject(node, "compares a list with a number");
  } else if ((left.is_number() && node.operands[1].op == Op::text) ||
             (right.is_number() && node.operands[0].op == Op::text)) {
    reject(node, "compares text with a number");
  }
  return {};
}

Shape check_list_function(Expression& node) {
  const Expression& list = node.operands[0];
  if (list.shape.depth == 0 && !(node.op == Op::length && list.shape.text))
    reject(list, "is not a list or string");
  if (node.op == Op::index) {
    node.operands[1] = as_number(std::move(node.operands[1]));
    return {list.shape.text, list.shape.depth - 1, list.shape.decimals};
  }
  if (node.op == Op::length) return {};
  if (node.op == Op::count) {
    if (!list.shape.text) node.operands[1] = as_number(std::move(node.operands[1]), list.shape.decimals);
    return {};
  }
  if (list.shape.text) reject(list, "holds text, where numbers are needed");
  return {.decimals = list.shape.decimals};
}

Shape check_product(Expression& node) {
  std::vector<Expression>& operands = node.operands;
  if (operands[0].op == Op::text) std::swap(operands[0], operands[1]);
  if (operands[1].op == Op::text) {
    node.op = Op::copies;
    operands[0] = as_number(std::move(operands[0]));
    return {.text = true, .depth = 1};
  }
  for (const Expression& operand : operands) require_number(operand);
  const int decimals = operands[0].shape.decimals + operands[1].shape.decimals;
  if (decimals > 2 * kMostDecimals) reject(node, "has too many decimals");
  return {.decimals = decimals};
}

Shape check_operands(Expression& node) {
  for (const Expression& operand : node.operands) {
    if (operand.op == Op::copies) reject(operand, "can only stand by itself, in a shuffle");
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
    case Op::min:
    case Op::max:
      if (node.operands.size() == 1) return check_list_function(node);
      [[fallthrough]];
    case Op::negate:
    case Op::abs:
    case Op::add:
    case Op::subtract: return {.decimals = align(node.operands)};
    default:
      for (Expression& operand : node.operands) operand = as_number(std::move(operand));
      return {};
  }
}

class Parser {
 public:
  Parser(Tokens& tokens, const Scope& scope) : tokens_(tokens), scope_(scope) {}

  Expression disjunction() { return chain({{"or", Op::logical_or}}, &Parser::conjunction); }

 private:
  Expression conjunction() { return chain({{"and", Op::logical_and}}, &Parser::negation); }

  Expression negation() {
    const Token& first = tokens_.peek();
    return tokens_.accept("not") ? make(Op::logical_not, first, {negation()}) : comparison();
  }

  // a < b < c means a < b and b < c.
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

  Expression terms() { return chain({{"+", Op::add}, {"-", Op::subtract}}, &Parser::factors); }
  Expression factors() {
    return chain({{"*", Op::multiply}, {"/", Op::divide}, {"%", Op::remainder}}, &Parser::signed_power);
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
      leaf.shape.text = true;
    } else {
      leaf.op = Op::name;
      leaf.slot = scope_.find(token.text, leaf.where);
      leaf.shape = scope_.shape_of(leaf.slot);
    }
    return leaf;
  }

  static Expression number(Expression leaf) {
    constexpr size_t kMostDigits = 30;
    constexpr size_t kLongestExponent = 3;
    const std::string text = lower_case(leaf.source);
    const std::vector<std::string_view> halves = split(text, 'e');
    if (halves[0].size() > kMostDigits || (halves.size() > 1 && halves[1].size() > kLongestExponent)) {
      reject(leaf, "does not fit in 64 bits");
    }
    int exponent = halves.size() > 1 ? std::stoi(std::string(halves[1])) : 0;
    bool after_point = false;
    for (const char c : halves[0]) {
      if (after_point) --exponent;
      after_point |= c == '.';
      if (c != '.') leaf.number = leaf.number * 10 + (c - '0');
    }
    for (; exponent < 0 && leaf.number % 10 == 0; ++exponent) leaf.number /= 10;
    if (exponent > static_cast<int>(kMostDigits)) reject(leaf, "does not fit in 64 bits");
    if (exponent < -kMostDecimals) reject(leaf, fmt::format("has more than {} decimals", kMostDecimals));
    leaf.shape.decimals = std::max(0, -exponent);
    return times_power_of_ten(std::move(leaf), std::max(0, exponent));
  }

  Expression call(const Token& name) {
    static const Operators functions{{"min", Op::min},    {"max", Op::max}, {"abs", Op::abs},
                                     {"len", Op::length}, {"sum", Op::sum}, {"count", Op::count}};
    const auto function = functions.find(name.text);
    if (function == functions.end()) {
      tokens_.fail(name,
                   fmt::format("{}(...) cannot stand in a calculation; the functions are min, max, abs, "
                               "len, sum and count",
                               name.text));
    }
    tokens_.expect("(");
    std::vector<Expression> arguments;
    do {
      arguments.push_back(disjunction());
    } while (tokens_.accept(","));
    tokens_.expect(")");
    const Op op = function->second;
    const size_t wanted = op == Op::count ? 2 : 1;
    if (op != Op::min && op != Op::max && arguments.size() != wanted) {
      tokens_.fail(name, fmt::format("{} takes {}", name.text, counted(wanted, "argument")));
    }
    return make(op, name, std::move(arguments));
  }

  std::optional<Op> accept(const Operators& operators) {
    for (const auto& [text, op] : operators) {
      if (tokens_.accept(text)) return op;
    }
    return std::nullopt;
  }

  Expression chain(const Operators& operators, Expression (Parser::*operand)()) {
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

  Expression make(Op op, const Token& first, std::vector<Expression> operands) {
    Expression node{.op = op,
                    .operands = std::move(operands),
                    .source = tokens_.source_from(first),
                    .where = tokens_.where(first)};
    node.shape = check_operands(node);
    return folded(std::move(node));
  }

  Tokens& tokens_;
  const Scope& scope_;
};

}  // namespace

Expression parse_expression(Tokens& tokens, const Scope& scope) {
  return Parser(tokens, scope).disjunction();
}

Expression as_number(Expression expression, int decimals) {
  require_number(expression);
  if (expression.shape.decimals > decimals) {
    reject(expression,
           decimals == 0 ? "is not a whole number" : fmt::format("has more than {} decimals", decimals));
  }
  const int missing = decimals - std::exchange(expression.shape.decimals, decimals);
  return times_power_of_ten(std::move(expression), missing);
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
