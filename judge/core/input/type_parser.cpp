#include "judge/core/input/type_parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "judge/core/input/big.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::input {
namespace {

using Op = Expression::Op;

// Throws UserError if both ends are constants and the range between them is empty.
void check_range(const Expression& low, const Expression& high) {
  if (low.is_constant() && high.is_constant() && evaluate_exactly(low, {}) > evaluate_exactly(high, {}))
    throw UserError(low.where, fmt::format("the range from {} to {} is empty", low.source, high.source));
}

bool exceeds_64_bits(const Expression& bound) {
  return bound.static_type.big ||
         (bound.op == Op::number && (bound.number < INT64_MIN || bound.number > INT64_MAX));
}

Number range_of(Expression low, Expression high, int decimals = 0) {
  Number result{as_number(std::move(low), decimals), as_number(std::move(high), decimals), decimals};
  for (const Expression* bound : {&result.low, &result.high}) {
    if (exceeds_64_bits(*bound)) overflow(*bound);
  }
  check_range(result.low, result.high);
  return result;
}

// Returns an expression for the lowest bound of all the pieces if `op` is Op::min, or the highest if it is
// Op::max.
Expression outermost_bound(const std::vector<Number>& pieces, Op op) {
  Expression result{.op = op, .where = pieces.front().low.where};
  for (const Number& piece : pieces) result.operands.push_back(op == Op::min ? piece.low : piece.high);
  result.source = (op == Op::min ? result.operands.front() : result.operands.back()).source;
  return std::ranges::all_of(result.operands, &Expression::is_constant)
             ? constant(evaluate_number(result, {}), result.where)
             : result;
}

// Builds a Choice with one option for every value of the pieces. A range is expanded into its numbers, which
// is needed when a choice mixes ranges with text.
Choice enumerated_choice(const std::vector<Number>& pieces) {
  constexpr uint64_t kMaxOptions = 1000;
  Choice choice;
  for (const Number& piece : pieces) {
    if (piece.low.source == piece.high.source) {
      choice.options.push_back(piece.low);
      continue;
    }
    if (!piece.low.is_constant() || !piece.high.is_constant() || bounds_of(piece, {}).span() >= kMaxOptions)
      throw UserError(
          piece.low.where,
          fmt::format("in a choice that also has text, a range needs fixed ends and at most {} numbers",
                      kMaxOptions));
    const Bounds range = bounds_of(piece, {});
    for (uint64_t offset = 0; offset <= range.span(); ++offset)
      choice.options.push_back(constant(range.at(offset), piece.low.where));
  }
  return choice;
}

}  // namespace

void TypeParser::reject(const Type& type, std::string_view why) {
  throw UserError(type.where, fmt::format("{} {}", type.source, why));
}

Expression TypeParser::as_token(Expression expression) {
  if (expression.op == Op::text) {
    const std::string& text = expression.text.text();
    if (text.empty() || std::ranges::any_of(text, is_space) || printable(text) != text) {
      throw UserError(expression.where, "a token cannot be empty or hold spaces or control characters");
    }
  }
  if (exceeds_64_bits(expression)) overflow(expression);
  return expression.static_type.text && expression.static_type.depth == 0 ? expression
                                                                          : as_number(std::move(expression));
}

bool TypeParser::at_type() const {
  return tokens_.at("(", 1) && tokens_.peek().kind == Token::Kind::name &&
         contains(" int real const choice char string ", " " + tokens_.peek().text + " ");
}

Type TypeParser::type(Placement placement) {
  struct Syntax {
    Form (TypeParser::*parse)();
    std::string_view usage;
  };
  static const std::map<std::string, Syntax> syntaxes{
      {"int", {&TypeParser::integer, "int(low, high)"}},
      {"real", {&TypeParser::real, "real(low, high, decimals)"}},
      {"const", {&TypeParser::fixed, "const(value)"}},
      {"choice", {&TypeParser::choice, R"(choice("a", "b", ...))"}},
      {"char", {&TypeParser::character, R"(char("a-z"))"}},
      {"string", {&TypeParser::word, R"(string(size, "a-z") or string(shuffle(...)))"}},
      {"line", {&TypeParser::line, R"(line(size, "a-z "))"}},
      {"token", {&TypeParser::compound, R"(token(int(0, 23, width=2), ":", ...))"}},
      {"list",
       {&TypeParser::list,
        "list(size, type), then any of distinct, sorted, index=i, where=condition, like=a"}},
      {"shuffle", {&TypeParser::shuffle, R"(shuffle(1..n, k * "x", ...))"}},
      {"perm", {&TypeParser::permutation, "perm(n), then any of index=i, where=condition"}},
      {"grid", {&TypeParser::grid, "grid(rows, columns, type)"}},
      {"tree", {&TypeParser::tree, "tree(n), then any of directed, base=0, weight=type"}},
      {"graph",
       {&TypeParser::graph,
        "graph(n, m), then flags such as connected, simple, directed, base=0, weight=type"}},
  };
  const Token& name = tokens_.peek();
  if (name.kind != Token::Kind::name) tokens_.fail_expecting("a type such as int(1, 100)");
  const auto syntax = syntaxes.find(name.text);
  if (syntax == syntaxes.end()) {
    tokens_.fail(name,
                 fmt::format("unknown type '{}'; {}", name.text, suggestion(name.text, keys_of(syntaxes))));
  }
  tokens_.next();
  const std::string_view outer_usage = std::exchange(usage_, syntax->second.usage);
  expect("(");
  Type result{(this->*syntax->second.parse)()};
  expect(")");
  usage_ = outer_usage;
  result.source = tokens_.source_from(name);
  result.where = tokens_.where(name);
  const auto* shuffled = result.as<Shuffle>();
  if (shuffled != nullptr && shuffled->fill && placement != Placement::grid_element)
    reject(result, "can have fill= only in a grid");
  return result;
}

Count TypeParser::count() {
  if (tokens_.at("int") && tokens_.at("(", 1)) {
    const Type chosen = type();
    const auto* range = chosen.as<Number>();
    if (range == nullptr) reject(chosen, "is too large for a size");
    check_size(range->low);
    return {.low = range->low, .high = range->high, .chosen = true};
  }
  const Expression size = as_number(expression());
  if (tokens_.at("..")) tokens_.fail(tokens_.peek(), "write int(low, high) for a size that is chosen");
  check_size(size);
  return {size, size};
}

void TypeParser::check_size(const Expression& size) {
  if (size.is_constant() && evaluate_number(size, {}) < 0)
    throw UserError(size.where, "a size cannot be negative");
}

void TypeParser::expect(std::string_view symbol) {
  if (!tokens_.accept(symbol)) tokens_.fail_expecting(fmt::format("'{}' as in {}", symbol, usage_));
}

int64_t TypeParser::constant_between(int64_t min, int64_t max) {
  const Expression value = as_number(expression());
  if (value.op != Op::number || value.number < min || value.number > max) {
    throw UserError(value.where, fmt::format("expected a number from {} to {}", min, max));
  }
  return evaluate_number(value, {});
}

Value TypeParser::constant_token() {
  const Expression value = as_token(expression());
  if (!value.is_constant()) throw UserError(value.where, "expected a fixed value, such as \"#\"");
  return evaluate(value, {});
}

std::string TypeParser::option(const Names& flags, const Names& options) {
  const Token& name = tokens_.next();
  std::vector<std::string> all = flags;
  all.insert(all.end(), options.begin(), options.end());
  if (name.kind != Token::Kind::name || std::ranges::count(all, name.text) == 0) {
    tokens_.fail(name, fmt::format("unknown option {}; {}", quote(name.text), suggestion(name.text, all)));
  }
  if (std::ranges::count(options, name.text) > 0) expect("=");
  return name.text;
}

TypeParser::Form TypeParser::integer() {
  constexpr int64_t kMaxWidth = 30;
  Expression low = as_number(expression());
  expect(",");
  Expression high = as_number(expression());
  if (exceeds_64_bits(low) || exceeds_64_bits(high)) {
    check_range(low, high);
    if (tokens_.at("width", 1)) tokens_.fail(tokens_.peek(1), "width= is for bounds within 64 bits");
    return BigNumber{std::move(low), std::move(high)};
  }
  Number result = range_of(std::move(low), std::move(high));
  if (tokens_.at(",") && tokens_.at("=", 2)) {
    tokens_.next();
    option({}, {"width"});
    result.width = static_cast<int>(constant_between(1, kMaxWidth));
  }
  return result;
}

TypeParser::Form TypeParser::real() {
  Expression low = expression();
  expect(",");
  Expression high = expression();
  expect(",");
  const int64_t min_decimals = constant_between(0, kMaxDecimals);
  const int64_t decimals = tokens_.accept("..") ? constant_between(min_decimals, kMaxDecimals) : min_decimals;
  Number result = range_of(std::move(low), std::move(high), static_cast<int>(decimals));
  result.optional_decimals = static_cast<int>(decimals - min_decimals);
  return result;
}

// A choice among integers that includes a range becomes a Number with pieces, so the range can be huge or
// depend on earlier values. Any other choice becomes a Choice.
TypeParser::Form TypeParser::choice() {
  std::vector<Number> pieces;
  bool has_range = false;
  bool has_text = false;
  do {
    if (at_type()) {
      const Type range = type();
      const auto* number = range.as<Number>();
      if (number == nullptr || number->decimals > 0 || number->width > 0 || !number->pieces.empty())
        reject(range, "cannot be an option: a choice is among values and ranges of 64-bit integers");
      pieces.push_back(*number);
      has_range = true;
      continue;
    }
    const Expression first = as_token(expression());
    const bool is_range = tokens_.accept("..");
    pieces.push_back(is_range ? range_of(first, expression()) : Number{first, first});
    has_range |= is_range;
    has_text |= first.static_type.text;
  } while (tokens_.accept(","));
  if (!has_range || has_text) return enumerated_choice(pieces);
  return Number{.low = outermost_bound(pieces, Op::min),
                .high = outermost_bound(pieces, Op::max),
                .pieces = std::move(pieces)};
}

Type TypeParser::characters(Sequence::Form form) {
  const Token& token = tokens_.peek();
  if (token.kind != Token::Kind::text) tokens_.fail_expecting(R"(characters in quotes, such as "a-z")");
  const std::string& set = tokens_.next().text;
  std::string members;
  for (size_t i = 0; i < set.size(); ++i) {
    const bool is_range = i + 2 < set.size() && set[i + 1] == '-';
    const int first = static_cast<unsigned char>(set[i]);
    if (is_range) i += 2;
    const int last = static_cast<unsigned char>(set[i]);
    if (first < ' ' || last > '~') tokens_.fail(token, "only printable ASCII characters can be listed");
    if (first > last)
      tokens_.fail(token, "a range of characters runs backwards; put a plain '-' first or last");
    if (first == ' ' && form != Sequence::Form::line) tokens_.fail(token, "only line(...) can hold spaces");
    for (int c = first; c <= last; ++c) {
      if (members.find(static_cast<char>(c)) == std::string::npos) members += static_cast<char>(c);
    }
  }
  if (members.empty()) tokens_.fail(token, "no characters are listed");
  Choice result{.set = set};
  for (const char c : members) {
    result.options.push_back({.op = Op::text, .text = Value::character(c), .static_type = {.text = true}});
  }
  return {std::move(result), tokens_.source_from(token), tokens_.where(token)};
}

TypeParser::Form TypeParser::compound() {
  Compound result{.texts = {""}};
  do {
    if (tokens_.peek().kind == Token::Kind::text) {
      result.texts.back() += text_of(constant_token());
      continue;
    }
    const Type& part = *result.parts.emplace_back(shared(type()));
    const auto* letters = part.as<Sequence>();
    if (!part.is_scalar() && (letters == nullptr || !part.is_word()))
      reject(part, "cannot be part of a token: use int, real, choice, char or string");
    result.texts.emplace_back();
  } while (tokens_.accept(","));
  if (result.parts.empty())
    tokens_.fail(tokens_.peek(), "a token needs a part that varies; write const(...)");
  return result;
}

Type parse_type(const Snippet& snippet, const Scope& scope) {
  Tokens tokens(snippet);
  Type type = TypeParser(tokens, scope).type();
  if (tokens.at(",")) tokens.fail(tokens.peek(), "each value needs a 'name: type' of its own");
  tokens.expect_end();
  return type;
}

Count parse_count(const Snippet& snippet, const Scope& scope) {
  Tokens tokens(snippet);
  Count count = TypeParser(tokens, scope).count();
  tokens.expect_end();
  return count;
}

}  // namespace judge::input
