#pragma once

// The syntax tree of a checktestdata program. Checktestdata is the language of the .ctd input validators in
// ICPC packages, and DOMjudge's repository of that name specifies it. The tree has two users: interpreter/
// validates inputs with it, and judge/infer translates it into a description.

#include <judge/errors.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge::ctd {

constexpr size_t kMaxProgramBytes = size_t{1} << 20U;

// A value, or a condition on values.
struct Expression {
  // clang-format off
  enum class Op {
    integer, real, string, variable, length,
    negate, add, subtract, multiply, divide, remainder, power,
    less, less_equal, greater, greater_equal, equal, not_equal,
    logical_not, logical_and, logical_or, is_eof, match, unique, in_array,
  };
  // clang-format on

  Op op = Op::integer;
  // The digits of a number, the contents of a string, or the name of a variable.
  std::string text;
  // For a variable, these are its indices.
  std::vector<Expression> operands;

  [[nodiscard]] bool is_condition() const { return op >= Op::less; }
};

struct Command {
  enum class Kind {
    space,
    newline,
    eof,
    // INT. The arguments are the two bounds.
    integer,
    // FLOAT and FLOATP. The arguments are the two bounds, and for FLOATP the two limits on decimals.
    real,
    string,
    regex,
    assertion,
    // SET. The arguments are variables and their values in turn.
    set,
    unset,
    // REP and REPI. The argument is the count.
    repeat,
    // WHILE and WHILEI. The argument is the condition.
    loop_while,
    // IF. The argument is the condition.
    branch,
  };
  enum class Notation { any, fixed, scientific };

  Kind kind = Kind::space;
  int line = 0;
  std::vector<Expression> arguments;
  // The variable that gets the value that is read, or in a loop the number of the iteration.
  std::optional<Expression> variable;
  Notation notation = Notation::any;
  // The command that a loop runs between its iterations. There is at most one.
  std::vector<Command> separator;
  std::vector<Command> body;
  // The commands after ELSE.
  std::vector<Command> otherwise;
};

using Program = std::vector<Command>;

// Throws UserError with the line and column of a syntax error. `file` names the program in that message.
Program parse_program(std::string_view text, const std::string& file);

}  // namespace judge::ctd
