// Translates a checktestdata program into hints. What has no counterpart in the input language, such as a
// branch or a condition on two arrays, is left out. The program still checks those things when it runs as a
// validator.

#include <fnmatch.h>

#include <algorithm>
#include <utility>

#include "judge/core/support/text.h"
#include "judge/infer/hints/hints.h"

namespace judge::infer {
namespace {

using CtdOp = ctd::Expression::Op;
using CtdKind = ctd::Command::Kind;

// A regular expression that is one class of characters with a repetition, such as [a-z]{1,10}.
struct SimplePattern {
  std::string alphabet;
  std::string min_length = "1";
  // The maximum is empty if there is none.
  std::string max_length = "1";
};

std::optional<SimplePattern> simple_pattern(const std::string& regex) {
  const size_t end = regex.find(']', 2);
  if (!regex.starts_with('[') || end == std::string::npos) return std::nullopt;
  SimplePattern pattern;
  // A bracket expression means the same in a glob as in a regular expression.
  for (char c = '!'; c <= '~'; ++c) {
    if (::fnmatch(regex.substr(0, end + 1).c_str(), std::string(1, c).c_str(), FNM_NOESCAPE) == 0)
      pattern.alphabet += c;
  }
  const std::string repetition = regex.substr(end + 1);
  if (repetition == "+" || repetition == "*") {
    pattern.max_length.clear();
  } else if (repetition.starts_with('{') &&
             repetition.find_first_not_of("0123456789,", 1) == repetition.size() - 1) {
    const std::string counts = repetition.substr(1, repetition.size() - 2);
    pattern.min_length = counts.substr(0, counts.find(','));
    pattern.max_length = counts.substr(counts.find(',') + 1);
  } else if (!repetition.empty()) {
    return std::nullopt;
  }
  return pattern;
}

class Translator {
 public:
  Hints translate(const ctd::Program& program) && {
    walk(program);
    return std::move(hints_);
  }

 private:
  [[nodiscard]] size_t position() const { return hints_.declarations.size(); }

  // An expression that has no counterpart becomes an ellipsis, which keeps its relation from being used.
  [[nodiscard]] Term term_of(const ctd::Expression& expression) const {
    static const std::map<CtdOp, Term::Op> kOperators{{CtdOp::length, Term::Op::magnitude},
                                                      {CtdOp::negate, Term::Op::negate},
                                                      {CtdOp::add, Term::Op::add},
                                                      {CtdOp::subtract, Term::Op::subtract},
                                                      {CtdOp::multiply, Term::Op::multiply},
                                                      {CtdOp::divide, Term::Op::divide},
                                                      {CtdOp::remainder, Term::Op::remainder},
                                                      {CtdOp::power, Term::Op::power}};
    if (expression.op == CtdOp::integer || expression.op == CtdOp::real)
      return {Term::Op::number, expression.text};
    if (expression.op == CtdOp::variable) {
      const auto assigned = assigned_.find(expression.text);
      if (assigned != assigned_.end()) return assigned->second;
      // Only the element of the current iteration, a[i], is understood.
      const bool is_current = std::ranges::all_of(
          expression.operands, [](const ctd::Expression& index) { return index.op == CtdOp::variable; });
      return is_current ? Term::named(expression.text) : Term{Term::Op::ellipsis};
    }
    if (!kOperators.contains(expression.op)) return {Term::Op::ellipsis};
    Term term{kOperators.at(expression.op), ""};
    for (const ctd::Expression& operand : expression.operands) term.operands.push_back(term_of(operand));
    return term;
  }

  void add_bounds(const Term& low, const Term& high) {
    const Term value = Term::of_field(position() - 1);
    // The bounds are evaluated before the value is read, which matters if it reuses a name.
    hints_.relations.push_back({low, Relation::Op::less_equal, value, position() - 1});
    hints_.relations.push_back({value, Relation::Op::less_equal, high, position() - 1});
  }

  Declaration& declare(const ctd::Command& command, Declaration::Kind kind) {
    const std::string name = command.variable ? command.variable->text : "";
    assigned_.erase(name);
    return hints_.declarations.emplace_back(Declaration{.name = name,
                                                        .base = name,
                                                        .position = position() + 1,
                                                        .kind = kind,
                                                        .layout = Declaration::Layout::single,
                                                        .loops = loops_,
                                                        .starts_line = std::exchange(at_line_start_, false),
                                                        .is_doubtful = branch_depth_ > 0});
  }

  void read_number(const ctd::Command& command) {
    const Term low = term_of(command.arguments[0]);
    const Term high = term_of(command.arguments[1]);
    const bool is_real = command.kind == CtdKind::real;
    Declaration& value = declare(command, is_real ? Declaration::Kind::real : Declaration::Kind::integer);
    const std::optional<Number> decimals =
        command.arguments.size() > 2 ? evaluate(term_of(command.arguments[3])) : std::nullopt;
    if (decimals) value.decimals = static_cast<int>(std::clamp<Number>(*decimals, 0, 15));
    add_bounds(low, high);
  }

  void read_word(const ctd::Command& command) {
    Declaration& value = declare(command, Declaration::Kind::string);
    const std::string& regex = command.arguments[0].text;
    if (const std::optional<SimplePattern> pattern = simple_pattern(regex)) {
      value.alphabets = {pattern->alphabet};
      const Term::Op max_op = pattern->max_length.empty() ? Term::Op::ellipsis : Term::Op::number;
      add_bounds({Term::Op::number, pattern->min_length}, {max_op, pattern->max_length});
    } else if (std::ranges::all_of(
                   regex, [](char c) { return is_word_character(c) || c == '|' || c == '(' || c == ')'; })) {
      const std::string words = replace_all(replace_all(regex, "(", ""), ")", "");
      for (const std::string_view option : split(words, '|')) value.options.emplace_back(option);
    }
  }

  void read_assertion(const ctd::Expression& condition) {
    static const std::map<CtdOp, Relation::Op> kComparisons{
        {CtdOp::less, Relation::Op::less},    {CtdOp::less_equal, Relation::Op::less_equal},
        {CtdOp::greater, Relation::Op::less}, {CtdOp::greater_equal, Relation::Op::less_equal},
        {CtdOp::equal, Relation::Op::equal},  {CtdOp::not_equal, Relation::Op::not_equal}};
    if (condition.op == CtdOp::logical_and) {
      for (const ctd::Expression& part : condition.operands) read_assertion(part);
    } else if (condition.op == CtdOp::unique) {
      Property& distinct = hints_.properties.emplace_back();
      for (const ctd::Expression& name : condition.operands) {
        for (const size_t subject : hints_.resolve(Term::named(name.text), position()))
          distinct.subjects.push_back(subject);
      }
    } else if (kComparisons.contains(condition.op)) {
      Relation relation{term_of(condition.operands[0]), kComparisons.at(condition.op),
                        term_of(condition.operands[1]), position()};
      if (condition.op == CtdOp::greater || condition.op == CtdOp::greater_equal)
        std::swap(relation.left, relation.right);
      const auto total = totals_.find(condition.operands[0].text);
      if (total != totals_.end() && condition.op == CtdOp::less_equal) {
        hints_.sum_limits.push_back({total->second.term, relation.right, total->second.position});
      } else {
        hints_.relations.push_back(std::move(relation));
      }
    }
  }

  // A variable that is set outside any loop stands for its value. SET(s = s + n) inside a loop adds up a
  // total.
  void read_assignments(const std::vector<ctd::Expression>& arguments) {
    constexpr size_t kMaxParts = 50;
    for (size_t index = 0; index < arguments.size(); index += 2) {
      const std::string& name = arguments[index].text;
      const ctd::Expression& value = arguments[index + 1];
      if (value.op == CtdOp::add && value.operands[0].text == name)
        totals_[name] = {.term = term_of(value.operands[1]), .position = position()};
      Term term = term_of(value);
      size_t parts = 0;
      const bool is_too_long = term.any([&](const Term& /*part*/) { return ++parts > kMaxParts; });
      assigned_[name] =
          loops_.empty() && branch_depth_ == 0 && !is_too_long ? std::move(term) : Term{Term::Op::ellipsis};
    }
  }

  void read_loop(const ctd::Command& loop) {
    const Term count = loop.kind == CtdKind::repeat ? term_of(loop.arguments[0]) : Term{Term::Op::ellipsis};
    if (loop.variable) assigned_[loop.variable->text] = Term{Term::Op::index, ""}.plus(-1);
    const size_t first = position();
    const size_t first_relation = hints_.relations.size();
    loops_.push_back(count);
    walk(loop.body);
    walk(loop.separator);
    loops_.pop_back();
    if (at_line_start_ || position() != first + 1) return;
    // The loop stays on one line, so it reads a list, or a string if nothing separates its characters.
    Declaration& value = hints_.declarations.back();
    value.loops = loops_;
    value.list_length = count;
    const bool has_spaces =
        !loop.separator.empty() || std::ranges::count(loop.body, CtdKind::space, &ctd::Command::kind) > 0;
    if (has_spaces) {
      value.layout = Declaration::Layout::list;
    } else {
      hints_.relations.resize(first_relation);
    }
  }

  void walk(const ctd::Program& commands) {
    constexpr size_t kMaxHints = 500;
    for (const ctd::Command& command : commands) {
      if (position() + hints_.relations.size() > kMaxHints) return;
      switch (command.kind) {
        case CtdKind::newline: at_line_start_ = true; break;
        case CtdKind::integer:
        case CtdKind::real: read_number(command); break;
        case CtdKind::regex: read_word(command); break;
        case CtdKind::set: read_assignments(command.arguments); break;
        case CtdKind::repeat:
        case CtdKind::loop_while: read_loop(command); break;
        case CtdKind::assertion:
          if (branch_depth_ == 0) read_assertion(command.arguments[0]);
          break;
        case CtdKind::branch:
          ++branch_depth_;
          walk(command.body);
          walk(command.otherwise);
          --branch_depth_;
          break;
        default: break;
      }
    }
  }

  Hints hints_{.basis = Basis::checktestdata};
  std::vector<Term> loops_;
  bool at_line_start_ = true;
  int branch_depth_ = 0;
  // What each variable that is not read from the input stands for.
  std::map<std::string, Term> assigned_;
  // The variables that add up a term over a loop. Their limits are not known until an assertion states them.
  std::map<std::string, SumLimit> totals_;
};

}  // namespace

Hints checktestdata_hints(const ctd::Program& program) { return Translator().translate(program); }

}  // namespace judge::infer
