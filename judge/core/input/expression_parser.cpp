#include "judge/core/input/parsers.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "judge/core/input/big.h"
#include "judge/core/input/expression_types.h"
#include "judge/core/support/text.h"

namespace judge::input {
namespace {

using Op = Expression::Op;
using Operators = std::map<std::string, Op>;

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
                                                           {"remove", {Op::remove_member, 2, kUnlimited}},
                                                           {"degree", {Op::degree, 2, 2}},
                                                           {"edge", {Op::edge, 3, 3}},
                                                           {"path", {Op::path, 3, 3}}};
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
    return checked_and_folded({.op = op,
                               .operands = std::move(operands),
                               .source = tokens_.source_from(first),
                               .where = tokens_.where(first)});
  }

  Tokens& tokens_;
  const Scope& scope_;
};

}  // namespace

Expression parse_expression(Tokens& tokens, const Scope& scope) {
  return ExpressionParser(tokens, scope).disjunction();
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
