#include "judge/core/ctd/interpreter/interpreter.h"

#include <regex.h>

#include <algorithm>
#include <memory>

#include "judge/core/ctd/interpreter/variables.h"
#include "judge/core/support/text.h"

namespace judge::ctd {
namespace {

// The input does not match the program.
class Mismatch : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// A POSIX extended regular expression that matches only at the start of a text.
class AnchoredRegex {
 public:
  explicit AnchoredRegex(const std::string& pattern) {
    auto compiled = std::make_unique<regex_t>();
    if (::regcomp(compiled.get(), ("^(" + pattern + ")").c_str(), REG_EXTENDED) != 0)
      throw ProgramError(to_text(pattern) + " is not a regular expression");
    regex_.reset(compiled.release());
  }

  // Returns the length of the longest match, or nothing if there is none.
  [[nodiscard]] std::optional<size_t> match(std::string_view text) const {
    // REG_STARTEND saves measuring the rest of the input for each match.
    regmatch_t span{0, static_cast<regoff_t>(text.size())};
    if (::regexec(regex_.get(), text.data(), 1, &span, REG_STARTEND) != 0 || span.rm_so != 0)
      return std::nullopt;
    return static_cast<size_t>(span.rm_eo);
  }

 private:
  struct Free {
    void operator()(regex_t* regex) const {
      ::regfree(regex);
      std::default_delete<regex_t>()(regex);
    }
  };

  std::unique_ptr<regex_t, Free> regex_;
};

class Interpreter {
 public:
  explicit Interpreter(const std::string& input) : input_(input), rest_(input) {}

  std::optional<std::string> check(const Program& program) {
    try {
      run(program);
      if (!rest_.empty()) throw Mismatch("expected the end of the input");
      return std::nullopt;
    } catch (const Mismatch& mismatch) {
      const std::string_view before = input_.substr(0, command_start_);
      const size_t column = before.size() - (before.rfind('\n') + 1) + 1;
      return "line " + std::to_string(std::ranges::count(before, '\n') + 1) + ", column " +
             std::to_string(column) + ": " + mismatch.what() + " (line " + std::to_string(line_) +
             " of the validator)";
    } catch (const ProgramError& error) {
      throw ProgramError("line " + std::to_string(line_) + ": " + error.what());
    }
  }

 private:
  using Op = Expression::Op;
  using Kind = Command::Kind;

  Variables::Tuple indices_of(const Expression& variable) {
    Variables::Tuple indices;
    for (const Expression& index : variable.operands) indices.emplace_back(as_integer(evaluate(index)));
    return indices;
  }

  void assign(const Expression& variable, Value value) {
    variables_.set(variable.text, indices_of(variable), std::move(value));
  }

  static bool is_constant(const Expression& expression) {
    return expression.op != Op::variable && std::ranges::all_of(expression.operands, is_constant);
  }

  Value compute(const Expression& expression) {
    const std::vector<Expression>& operands = expression.operands;
    switch (expression.op) {
      case Op::integer: return mpz_class(expression.text, 10);
      case Op::real: return real_value(expression.text);
      case Op::string: return expression.text;
      case Op::length: return mpz_class(as_string(evaluate(operands[0])).size());
      case Op::negate: return calculate(Op::subtract, mpz_class(), evaluate(operands[0]));
      default: return calculate(expression.op, evaluate(operands[0]), evaluate(operands[1]));
    }
  }

  // The result stays valid until this expression is evaluated again, or a variable changes. A constant such
  // as 10^9 is computed only once.
  const Value& evaluate(const Expression& expression) {
    if (expression.op == Op::variable) return variables_.get(expression.text, indices_of(expression));
    const auto [entry, is_new] = results_.try_emplace(&expression);
    Result& result = entry->second;
    if (is_new) result.is_constant = is_constant(expression);
    if (is_new || !result.is_constant) result.value = compute(expression);
    return result.value;
  }

  bool holds(const Expression& condition) {
    const std::vector<Expression>& operands = condition.operands;
    const auto order = [&] { return compare(evaluate(operands[0]), evaluate(operands[1])); };
    switch (condition.op) {
      case Op::less: return order() < 0;
      case Op::less_equal: return order() <= 0;
      case Op::greater: return order() > 0;
      case Op::greater_equal: return order() >= 0;
      case Op::equal: return order() == 0;
      case Op::not_equal: return order() != 0;
      case Op::logical_not: return !holds(operands[0]);
      case Op::logical_and: return holds(operands[0]) && holds(operands[1]);
      case Op::logical_or: return holds(operands[0]) || holds(operands[1]);
      case Op::is_eof: return rest_.empty();
      case Op::match:
        return !rest_.empty() && as_string(evaluate(operands[0])).find(rest_[0]) != std::string::npos;
      case Op::unique: return variables_.are_unique(operands);
      default: return variables_.holds_value(operands[1].text, evaluate(operands[0]));
    }
  }

  std::string_view take(size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  bool accept(std::string_view characters) {
    if (rest_.empty() || characters.find(rest_[0]) == std::string_view::npos) return false;
    rest_.remove_prefix(1);
    return true;
  }

  void expect(std::string_view text, const std::string& name) {
    if (!rest_.starts_with(text)) throw Mismatch("expected " + name);
    rest_.remove_prefix(text.size());
  }

  std::string_view digits() {
    const std::string_view run =
        take(static_cast<size_t>(std::ranges::find_if_not(rest_, is_digit) - rest_.begin()));
    if (run.empty()) throw Mismatch("expected a digit");
    return run;
  }

  std::string_view digits_without_leading_zero() {
    const std::string_view run = digits();
    if (run.size() > 1 && run[0] == '0') throw Mismatch("the number has a leading zero");
    return run;
  }

  // Returns the text that the current command has read so far.
  [[nodiscard]] std::string_view text_read() const {
    return input_.substr(command_start_, input_.size() - rest_.size() - command_start_);
  }

  // Checks a number against the command's bounds, and assigns it to the command's variable.
  void take_number(const Command& command, Value number) {
    const Value& low = evaluate(command.arguments[0]);
    const Value& high = evaluate(command.arguments[1]);
    if (compare(number, low) < 0 || compare(number, high) > 0)
      throw Mismatch(to_text(std::string(text_read())) + " is not from " + to_text(low) + " to " +
                     to_text(high));
    if (command.variable) assign(*command.variable, std::move(number));
  }

  void read_integer(const Command& command) {
    for (const Expression& bound : command.arguments) as_integer(evaluate(bound));
    const bool is_negative = accept("-");
    if (digits_without_leading_zero() == "0" && is_negative) throw Mismatch("-0 is not allowed");
    take_number(command, mpz_class(std::string(text_read()), 10));
  }

  void check_decimals(const Command& command, size_t decimals) {
    const mpz_class& min = as_integer(evaluate(command.arguments[2]));
    const mpz_class& max = as_integer(evaluate(command.arguments[3]));
    if (min < 0 || max < min) throw ProgramError("FLOATP has an impossible range of decimals");
    if (decimals < min || decimals > max)
      throw Mismatch("expected from " + to_text(min) + " to " + to_text(max) + " decimals");
  }

  void read_real(const Command& command) {
    constexpr size_t kMaxExponentDigits = 7;
    accept("-");
    const std::string_view whole = digits_without_leading_zero();
    const size_t decimals = accept(".") ? digits().size() : 0;
    const bool has_exponent = command.notation != Command::Notation::fixed && accept("eE");
    if (command.notation == Command::Notation::scientific && !has_exponent)
      throw Mismatch("expected an exponent");
    if (has_exponent) {
      accept("+-");
      if (digits_without_leading_zero().size() > kMaxExponentDigits)
        throw Mismatch("the exponent is too large");
    }
    const bool limits_decimals = command.arguments.size() > 2;
    if (limits_decimals && has_exponent && (whole.size() > 1 || whole == "0" || decimals == 0))
      throw Mismatch("a number with an exponent needs exactly one digit, other than 0, before its point");
    if (limits_decimals) check_decimals(command, decimals);
    take_number(command, real_value(text_read()));
  }

  void read_regex(const Command& command) {
    const std::string& pattern = as_string(evaluate(command.arguments[0]));
    const std::optional<size_t> length = regexes_.try_emplace(pattern, pattern).first->second.match(rest_);
    if (!length) throw Mismatch("expected text that matches " + to_text(pattern));
    const std::string_view matched = take(*length);
    if (command.variable) assign(*command.variable, std::string(matched));
  }

  void loop(const Command& command) {
    std::optional<unsigned long> count;
    if (command.variable) assign(*command.variable, mpz_class());
    if (command.kind == Kind::repeat) {
      const mpz_class& stated = as_integer(evaluate(command.arguments[0]));
      if (!stated.fits_ulong_p()) throw ProgramError("REP cannot repeat " + to_text(stated) + " times");
      count = stated.get_ui();
    }
    for (unsigned long done = 0; count ? done < *count : holds(command.arguments[0]); ++done) {
      if (done > 0) run(command.separator);
      run(command.body);
      if (command.variable) assign(*command.variable, mpz_class(done + 1));
    }
  }

  void run(const Command& command) {
    const std::vector<Expression>& arguments = command.arguments;
    switch (command.kind) {
      case Kind::space: return expect(" ", "a space");
      case Kind::newline: return expect("\n", "a newline");
      case Kind::integer: return read_integer(command);
      case Kind::real: return read_real(command);
      case Kind::regex: return read_regex(command);
      case Kind::repeat:
      case Kind::loop_while: return loop(command);
      case Kind::branch: return run(holds(arguments[0]) ? command.body : command.otherwise);
      case Kind::string: return expect(as_string(evaluate(arguments[0])), to_text(evaluate(arguments[0])));
      case Kind::eof:
        if (!rest_.empty()) throw Mismatch("expected the end of the input");
        return;
      case Kind::assertion:
        if (!holds(arguments[0])) throw Mismatch("an assertion fails");
        return;
      case Kind::set:
        for (size_t i = 0; i < arguments.size(); i += 2) assign(arguments[i], evaluate(arguments[i + 1]));
        return;
      case Kind::unset:
        for (const Expression& name : arguments) variables_.unset(name.text);
        return;
    }
  }

  void run(const Program& commands) {
    for (const Command& command : commands) {
      line_ = command.line;
      run(command);
      command_start_ = input_.size() - rest_.size();
    }
  }

  struct Result {
    Value value;
    bool is_constant = false;
  };

  std::string_view input_;
  std::string_view rest_;
  // The offset in the input at which the current command started, and that command's line in the program.
  size_t command_start_ = 0;
  int line_ = 0;
  Variables variables_;
  std::unordered_map<const Expression*, Result> results_;
  std::unordered_map<std::string, AnchoredRegex> regexes_;
};

}  // namespace

std::optional<std::string> find_mismatch(const Program& program, const std::string& input) {
  return Interpreter(input).check(program);
}

}  // namespace judge::ctd
