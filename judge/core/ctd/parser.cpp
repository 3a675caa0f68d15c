#include <map>

#include "judge/core/ctd/program.h"
#include "judge/core/ctd/scanner.h"

namespace judge::ctd {
namespace {

using Op = Expression::Op;
using Kind = Command::Kind;
using Operators = std::map<std::string, Op>;

// These two limits keep every recursion over the tree well within the stack.
constexpr int kMaxNesting = 100;
constexpr int kMaxOperators = 1000;

class Parser {
 public:
  explicit Parser(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  Program program() {
    Program commands = block();
    if (peek().kind != Token::Kind::end) fail("this " + peek().text + " belongs to no REP, WHILE or IF");
    return commands;
  }

 private:
  [[nodiscard]] const Token& peek() const { return tokens_[position_]; }
  [[nodiscard]] bool at(std::string_view text) const {
    return peek().text == text && peek().kind != Token::Kind::string;
  }
  [[noreturn]] void fail(const std::string& cause) const { throw UserError(peek().where, cause); }

  bool accept(std::string_view text) {
    if (!at(text)) return false;
    ++position_;
    return true;
  }

  void expect(const std::string& text) {
    if (!accept(text)) fail("expected '" + text + "'");
  }

  // Calls a member function one level of nesting deeper.
  template <typename Result>
  Result nested(Result (Parser::*parse)()) {
    if (++depth_ > kMaxNesting)
      fail("this is nested more than " + std::to_string(kMaxNesting) + " levels deep");
    Result result = (this->*parse)();
    --depth_;
    return result;
  }

  [[nodiscard]] Expression as_value(Expression expression) const {
    if (expression.is_condition()) fail("expected a value before this, and found a condition");
    return expression;
  }

  [[nodiscard]] Expression as_condition(Expression expression) const {
    if (!expression.is_condition()) fail("expected a condition before this, and found a value");
    return expression;
  }

  Expression value() { return as_value(nested(&Parser::disjunction)); }
  Expression condition() { return as_condition(nested(&Parser::disjunction)); }

  Expression name() {
    if (peek().kind != Token::Kind::name) fail("expected the name of a variable");
    return {Op::variable, tokens_[position_++].text};
  }

  Expression variable() {
    Expression result = name();
    if (!accept("[")) return result;
    do {
      result.operands.push_back(value());
    } while (accept(","));
    expect("]");
    return result;
  }

  std::vector<Expression> names() {
    std::vector<Expression> all{name()};
    while (accept(",")) all.push_back(name());
    return all;
  }

  // Parses a call of STRLEN, MATCH, UNIQUE or INARRAY, whose name has been read.
  Expression function(Op op) {
    expect("(");
    Expression call{op, "", op == Op::unique ? names() : std::vector{value()}};
    if (op == Op::in_array) {
      expect(",");
      call.operands.push_back(variable());
    }
    expect(")");
    return call;
  }

  std::optional<Op> accept_operator(const Operators& operators) {
    const auto found = operators.find(peek().text);
    if (found == operators.end() || !accept(found->first)) return std::nullopt;
    if (++operators_ > kMaxOperators)
      fail("a command may have at most " + std::to_string(kMaxOperators) + " operators");
    return found->second;
  }

  Expression primary() {
    static const Operators kFunctions{
        {"STRLEN", Op::length}, {"MATCH", Op::match}, {"UNIQUE", Op::unique}, {"INARRAY", Op::in_array}};
    static const std::map<Token::Kind, Op> kLiterals{{Token::Kind::integer, Op::integer},
                                                     {Token::Kind::real, Op::real},
                                                     {Token::Kind::string, Op::string}};
    if (kLiterals.contains(peek().kind)) {
      const Token& literal = tokens_[position_++];
      return {kLiterals.at(literal.kind), literal.text};
    }
    if (peek().kind == Token::Kind::name) return variable();
    if (const std::optional<Op> op = accept_operator(kFunctions)) return function(*op);
    if (accept("ISEOF")) return {Op::is_eof};
    if (accept("-")) return {Op::negate, "", {as_value(nested(&Parser::power))}};
    // As in DOMjudge's checktestdata, `!` negates everything after it, so `!a && b` means `!(a && b)`.
    if (accept("!")) return {Op::logical_not, "", {condition()}};
    if (!accept("(")) fail("expected a value");
    Expression inner = nested(&Parser::disjunction);
    expect(")");
    return inner;
  }

  // Parses operands that are joined by these operators, from left to right.
  Expression chain(const Operators& operators, Expression (Parser::*operand)()) {
    Expression left = (this->*operand)();
    while (const std::optional<Op> op = accept_operator(operators)) {
      Expression joined{*op};
      joined.operands.push_back(std::move(left));
      joined.operands.push_back((this->*operand)());
      for (Expression& side : joined.operands)
        side = *op >= Op::logical_not ? as_condition(std::move(side)) : as_value(std::move(side));
      left = std::move(joined);
    }
    return left;
  }

  Expression power() {
    static const Operators kOperators{{"^", Op::power}};
    return chain(kOperators, &Parser::primary);
  }

  Expression product() {
    static const Operators kOperators{{"*", Op::multiply}, {"/", Op::divide}, {"%", Op::remainder}};
    return chain(kOperators, &Parser::power);
  }

  Expression sum() {
    static const Operators kOperators{{"+", Op::add}, {"-", Op::subtract}};
    return chain(kOperators, &Parser::product);
  }

  Expression comparison() {
    static const Operators kOperators{{"<", Op::less},    {"<=", Op::less_equal},
                                      {">", Op::greater}, {">=", Op::greater_equal},
                                      {"==", Op::equal},  {"!=", Op::not_equal}};
    return chain(kOperators, &Parser::sum);
  }

  // The language gives && and || the same precedence.
  Expression disjunction() {
    static const Operators kOperators{{"&&", Op::logical_and}, {"||", Op::logical_or}};
    return chain(kOperators, &Parser::comparison);
  }

  // Parses the arguments of a command that reads something: `count` values, and then what is optional.
  void reader_arguments(Command& command, int count) {
    for (int index = 0; index < count; ++index) {
      if (index > 0) expect(",");
      command.arguments.push_back(value());
    }
    if (command.kind == Kind::string || !accept(",")) return;
    command.variable = variable();
    if (command.kind != Kind::real || !accept(",")) return;
    command.notation = at("FIXED") ? Command::Notation::fixed : Command::Notation::scientific;
    if (!accept("FIXED") && !accept("SCIENTIFIC")) fail("expected FIXED or SCIENTIFIC");
  }

  void loop_arguments(Command& command, bool has_counter) {
    if (has_counter) {
      command.variable = variable();
      expect(",");
    }
    command.arguments.push_back(command.kind == Kind::repeat ? value() : condition());
    if (!accept(",")) return;
    command.separator.push_back(nested(&Parser::command));
    if (command.separator.front().kind >= Kind::repeat) fail("a loop or an IF cannot be a separator");
  }

  void assignments(Command& command) {
    do {
      command.arguments.push_back(variable());
      expect("=");
      command.arguments.push_back(value());
    } while (accept(","));
  }

  void arguments(Command& command, const std::string& keyword) {
    switch (command.kind) {
      case Kind::integer: return reader_arguments(command, 2);
      case Kind::real: return reader_arguments(command, keyword == "FLOATP" ? 4 : 2);
      case Kind::string:
      case Kind::regex: return reader_arguments(command, 1);
      case Kind::set: return assignments(command);
      case Kind::unset: command.arguments = names(); return;
      case Kind::repeat:
      case Kind::loop_while: return loop_arguments(command, keyword.ends_with('I'));
      default: return command.arguments.push_back(condition());
    }
  }

  Command command() {
    static const std::map<std::string, Kind> kCommands{
        {"SPACE", Kind::space},   {"NEWLINE", Kind::newline},  {"EOF", Kind::eof},
        {"INT", Kind::integer},   {"FLOAT", Kind::real},       {"FLOATP", Kind::real},
        {"STRING", Kind::string}, {"REGEX", Kind::regex},      {"ASSERT", Kind::assertion},
        {"SET", Kind::set},       {"UNSET", Kind::unset},      {"REP", Kind::repeat},
        {"REPI", Kind::repeat},   {"WHILE", Kind::loop_while}, {"WHILEI", Kind::loop_while},
        {"IF", Kind::branch}};
    const Token& start = peek();
    if (!kCommands.contains(start.text) || !accept(start.text)) fail("expected a command such as INT or REP");
    Command result{.kind = kCommands.at(start.text), .line = start.where.line};
    if (result.kind <= Kind::eof) return result;
    operators_ = 0;
    expect("(");
    arguments(result, start.text);
    expect(")");
    if (result.kind < Kind::repeat) return result;
    result.body = nested(&Parser::block);
    if (result.kind == Kind::branch && accept("ELSE")) result.otherwise = nested(&Parser::block);
    if (!accept("END"))
      fail("expected END for the " + start.text + " on line " + std::to_string(result.line));
    return result;
  }

  Program block() {
    Program commands;
    while (peek().kind != Token::Kind::end && !at("END") && !at("ELSE")) commands.push_back(command());
    return commands;
  }

  std::vector<Token> tokens_;
  size_t position_ = 0;
  int depth_ = 0;
  // The number of operators in the current command so far.
  int operators_ = 0;
};

}  // namespace

Program parse_program(std::string_view text, const std::string& file) {
  return Parser(scan(text, file)).program();
}

}  // namespace judge::ctd
