#include "judge/infer/hints/formulas.h"

#include <algorithm>

#include "judge/core/support/text.h"

namespace judge::infer {
namespace {

constexpr std::string_view kComparisons = "< <= > >= = == !=";
// No real formula is longer than this many words. The limit bounds both the depth of a term, and the work of
// trying to parse one at every word.
constexpr size_t kMaxFormulaWords = 120;

// A recursive-descent parser. Each function returns nothing if its construct does not start at the position.
class TermParser {
 public:
  TermParser(WordSpan words, size_t position)
      : words_(words.first(std::min(words.size(), position + kMaxFormulaWords))), position_(position) {}

  [[nodiscard]] size_t position() const { return position_; }

  std::optional<Term> sum() {
    std::optional<Term> left = product();
    while (left && at("+ -") && !words_[position_].starts_line) {
      // A sum such as a_1 + ... + a_n is kept whole, so that it is not mistaken for its first few terms.
      if (at("...", 1)) {
        position_ += 2;
        left = Term::binary(Op::add, std::move(*left), {Op::ellipsis, ""});
        continue;
      }
      const Term::Op op = at("+") ? Term::Op::add : Term::Op::subtract;
      if (!extend(*left, op, 1, &TermParser::product)) break;
    }
    return left;
  }

 private:
  using Op = Term::Op;
  using Rule = std::optional<Term> (TermParser::*)();

  [[nodiscard]] bool at(std::string_view alternatives, size_t ahead = 0) const {
    return position_ + ahead < words_.size() && words_[position_ + ahead].is(alternatives);
  }

  bool accept(std::string_view alternatives) {
    if (!at(alternatives)) return false;
    ++position_;
    return true;
  }

  // Skips an operator of `length` words, and joins the operand after it to `left`. If there is no operand, it
  // stays where it was and returns false.
  bool extend(Term& left, Op op, size_t length, Rule operand) {
    const size_t start = position_;
    position_ += length;
    std::optional<Term> right = (this->*operand)();
    if (right && right->op != Op::ellipsis) {
      left = Term::binary(op, std::move(left), std::move(*right));
      return true;
    }
    position_ = start;
    return false;
  }

  // Returns whether a factor follows without a sign, as in 2n or n(n - 1). In "n (1 <= n)", the space shows
  // that the bracket is no factor.
  [[nodiscard]] bool at_implied_factor() const {
    if (position_ == words_.size()) return false;
    const Word& next = words_[position_];
    const Word& previous = words_[position_ - 1];
    const bool is_adjacent = !next.follows_space || (next.is_math && previous.is_math) ||
                             (previous.is("2") && next.is("n") && !next.starts_line);
    return is_adjacent && (next.is("(") || (next.is_variable() && previous.kind != Word::Kind::name));
  }

  std::optional<Term> product() {
    std::optional<Term> left = signed_power();
    for (bool extended = left && left->op != Op::ellipsis; extended;) {
      const bool is_dot_product = at(".") && at("10", 1) && at("^", 2) && left->op == Op::number;
      const bool is_cross = at("x") && at("10", 1) && left->op == Op::number;
      if ((at("* /") && !words_[position_].starts_line) || is_dot_product || is_cross) {
        extended = extend(*left, at("/") ? Op::divide : Op::multiply, 1, &TermParser::signed_power);
      } else {
        extended = at_implied_factor() && extend(*left, Op::multiply, 0, &TermParser::signed_power);
      }
    }
    return left;
  }

  std::optional<Term> signed_power() {
    const bool is_negative = accept("-");
    std::optional<Term> base = atom();
    if (base && at("^")) extend(*base, Op::power, 1, &TermParser::signed_power);
    if (base && is_negative) return Term{Op::negate, "", "", 0, {std::move(*base)}};
    return base;
  }

  std::optional<Term> enclosed(std::string_view closing) {
    std::optional<Term> inner = sum();
    return inner && accept(closing) ? inner : std::nullopt;
  }

  std::optional<Term> call() {
    Term result{Op::call, lower_case(words_[position_].text)};
    position_ += 2;
    do {
      std::optional<Term> argument = sum();
      if (!argument) return std::nullopt;
      result.operands.push_back(std::move(*argument));
    } while (accept(","));
    return accept(") }") ? std::optional(result) : std::nullopt;
  }

  // Any word counts as a name if it stands between two comparisons, as in "1 <= length <= 9".
  [[nodiscard]] bool at_name() const {
    const bool is_compared = position_ > 0 && words_[position_ - 1].is("< <= ,") && at("< <=", 1);
    return words_[position_].is_variable() || (words_[position_].kind == Word::Kind::name && is_compared);
  }

  std::optional<Term> atom() {
    if (position_ >= words_.size()) return std::nullopt;
    const Word& word = words_[position_];
    if (at("min max gcd") && at("( {", 1)) return call();
    if (accept("...")) return Term{Op::ellipsis, ""};
    if (accept("(")) return enclosed(")");
    if (accept("{")) return enclosed("}");
    if (accept("|")) {
      std::optional<Term> inner = enclosed("|");
      return inner ? std::optional(Term{Op::magnitude, "", "", 0, {std::move(*inner)}}) : std::nullopt;
    }
    if (word.kind != Word::Kind::number && !at_name()) return std::nullopt;
    ++position_;
    return Term{word.kind == Word::Kind::number ? Op::number : Op::name, word.text, word.subscript};
  }

  WordSpan words_;
  size_t position_;
};

// Terms that are separated by commas, and the comparison that follows them, which is empty for the last
// group.
struct Group {
  std::vector<Term> terms;
  std::string comparison;
};

std::vector<Group> parse_groups(WordSpan words, size_t& position) {
  std::vector<Group> groups(1);
  const size_t start = position;
  // The end of the first term of the last group, or of any later term there that is a plain name.
  size_t end = start;
  for (size_t at = start; at < start + kMaxFormulaWords;) {
    std::optional<Term> term = parse_term(words, at);
    if (!term) break;
    if (groups.back().terms.empty()) end = at;
    groups.back().terms.push_back(std::move(*term));
    if (at == words.size() || words[at].starts_line) break;
    if (words[at].is(kComparisons)) {
      groups.back().comparison = words[at].text;
      groups.emplace_back();
    } else if (!words[at].is(",")) {
      break;
    }
    ++at;
  }
  if (groups.back().terms.empty()) groups.pop_back();
  if (groups.size() < 2) return {};
  groups.back().terms.resize(1);
  position = end;
  return groups;
}

bool is_plain_name(const Term& term) {
  return term.op == Term::Op::name || term.op == Term::Op::ellipsis || term.op == Term::Op::magnitude;
}

// Decides what the comma means in "A <= b, c <= D". Either both b and c lie between A and D, or one chain
// ends at b and another starts at c. `links` is the number of comparisons in the chain before the group.
bool comma_ends_chain(const Group& before, const Group& group, size_t links) {
  if (group.terms.size() < 2 || group.comparison.empty()) return false;
  if (std::ranges::any_of(group.terms, &Term::is_constant)) return true;
  if (before.comparison.front() != group.comparison.front() || before.comparison == "!=") return true;
  return links >= 2 && !std::ranges::all_of(group.terms, is_plain_name);
}

Relation relation_of(const Term& left, const std::string& comparison, const Term& right) {
  using Op = Relation::Op;
  if (comparison.front() == '>') return relation_of(right, "<" + comparison.substr(1), left);
  if (comparison.front() == '<') return {left, comparison == "<" ? Op::less : Op::less_equal, right};
  return {left, comparison == "!=" ? Op::not_equal : Op::equal, right};
}

// Parses "(a, b) != (c, d)" as |a - c| + |b - d| != 0.
std::optional<Relation> parse_unequal_pairs(WordSpan words, size_t& position) {
  const std::vector<std::string_view> pattern = split("( x , x ) != ( x , x )", ' ');
  if (position + pattern.size() > words.size()) return std::nullopt;
  std::vector<Term> names;
  for (size_t index = 0; index < pattern.size(); ++index) {
    const Word& word = words[position + index];
    if (pattern[index] == "x" ? !word.is_variable() : !word.is(pattern[index])) return std::nullopt;
    if (pattern[index] == "x") names.push_back({Term::Op::name, word.text, word.subscript});
  }
  const auto distance = [&](size_t first) {
    return Term{
        Term::Op::magnitude, "", "", 0, {Term::binary(Term::Op::subtract, names[first], names[first + 2])}};
  };
  position += pattern.size();
  return Relation{Term::binary(Term::Op::add, distance(0), distance(1)), Relation::Op::not_equal,
                  Term::number(0)};
}

}  // namespace

std::optional<Term> parse_term(WordSpan words, size_t& position) {
  TermParser parser(words, position);
  std::optional<Term> term = parser.sum();
  if (term) position = parser.position();
  return term;
}

std::optional<Term> parse_subscript(const std::string& subscript) {
  std::vector<Word> words = split_words(subscript);
  for (Word& word : words) word.is_math = true;
  size_t position = 0;
  return parse_term(words, position);
}

std::optional<Term> count_between(const std::string& first, const std::string& last) {
  const std::optional<Term> end = parse_subscript(last);
  if (!end) return std::nullopt;
  if (first == "0") return end->plus(1);
  return first == "2" ? end->plus(-1) : end;
}

std::vector<Relation> parse_comparisons(WordSpan words, size_t& position) {
  if (std::optional<Relation> unequal = parse_unequal_pairs(words, position)) return {std::move(*unequal)};
  std::vector<Group> groups = parse_groups(words, position);
  std::vector<Relation> relations;
  size_t links = 1;
  for (size_t index = 1; index < groups.size(); ++index, ++links) {
    const Group& before = groups[index - 1];
    Group& group = groups[index];
    std::vector<Term> right = group.terms;
    if (comma_ends_chain(before, group, links)) {
      right.resize(1);
      group.terms.erase(group.terms.begin());
      links = 0;
    }
    if (right.size() == 1 && right[0].op == Term::Op::ellipsis) {
      group.terms = before.terms;
      continue;
    }
    for (const Term& left : before.terms) {
      for (const Term& term : right) relations.push_back(relation_of(left, before.comparison, term));
    }
  }
  return relations;
}

Term with_restored_powers(Term term) {
  for (Term& operand : term.operands) operand = with_restored_powers(std::move(operand));
  const std::string& digits = term.text;
  if (term.op != Term::Op::number || !digits.starts_with("10") || !std::ranges::all_of(digits, is_digit))
    return term;
  const std::string exponent = digits.substr(2);
  const bool is_likely = (exponent.size() == 1 && exponent >= "3") ||
                         (exponent.size() == 2 && exponent >= "10" && exponent <= "18");
  return is_likely ? Term::binary(Term::Op::power, Term::number(10), {Term::Op::number, exponent}) : term;
}

}  // namespace judge::infer
