#include "judge/infer/draft.h"

#include <algorithm>

#include "judge/core/input/parsers.h"
#include "judge/core/input/read.h"
#include "judge/core/support/text.h"
#include "judge/infer/alignment.h"

namespace judge::infer {
namespace {

// Returns whether the source bounds |x| from below by 1 or more, which shows that it means a length.
bool states_length(const Hints& hints, size_t declaration) {
  return std::ranges::any_of(hints.relations, [&](const Relation& relation) {
    return relation.right.op == Term::Op::magnitude && evaluate(relation.left).value_or(0) >= 1 &&
           hints.resolve(relation.right.operands[0], relation.position) == std::vector{declaration};
  });
}

// A few samples rarely have as many decimals as the problem allows, so this raises them to what a source
// states.
void allow_stated_decimals(Draft& draft, size_t field, const std::vector<Hints>& sources) {
  // With these limits, a value fits in 64 bits.
  constexpr int kMaxAdded = 6;
  constexpr Number kMaxMagnitude = 1e9;
  Observation& seen = draft.variables[field].seen;
  if (seen.count == 0 || draft.structure.is_size(field) ||
      std::max(seen.values.high, -seen.values.low) > kMaxMagnitude)
    return;
  for (size_t source = 0; source < sources.size(); ++source) {
    const std::optional<size_t> index = draft.declarations[source][field];
    if (!index) continue;
    const Declaration& value = sources[source].declarations[*index];
    if (value.decimals && (value.kind == Declaration::Kind::real || seen.decimals.high > 0))
      return seen.decimals.include(std::max<Number>(seen.decimals.low, std::min(*value.decimals, kMaxAdded)));
  }
}

Variable::Kind kind_of(const Draft& draft, size_t field, const std::vector<Hints>& sources) {
  const Observation& seen = draft.variables[field].seen;
  // A real is stored in 64 bits, in units of its last decimal.
  const Number units =
      std::max(seen.values.high, -seen.values.low) * std::pow(Number{10}, seen.decimals.high);
  const bool is_too_precise =
      seen.decimals.high > input::kMaxDecimals || (seen.decimals.high > 0 && units > 1e18);
  if (!seen.is_numeric || is_too_precise || draft.structure.fields[field].is_text)
    return Variable::Kind::word;
  if (seen.decimals.high > 0) return Variable::Kind::real;
  if (draft.structure.is_size(field) || seen.values.low < 0) return Variable::Kind::integer;
  // Digits alone do not show whether the value is a number or a string.
  for (size_t source = 0; source < sources.size(); ++source) {
    const std::optional<size_t> index = draft.declarations[source][field];
    if (!index) continue;
    const Declaration& value = sources[source].declarations[*index];
    const bool is_string = value.kind == Declaration::Kind::string && !draft.structure.fields[field].list;
    if (is_string || states_length(sources[source], *index)) return Variable::Kind::word;
    // A solution may read a number as a string, so it decides only if no better source knows the value.
    const bool has_only_solutions_left =
        source + 1 < sources.size() && sources[source + 1].basis == Basis::program;
    if (value.kind != Declaration::Kind::unknown ||
        (sources[source].basis != Basis::program && has_only_solutions_left))
      break;
  }
  return Variable::Kind::integer;
}

// Returns the names to try for a field, the best first.
Strings name_choices(const Draft& draft, size_t field, const std::vector<Hints>& sources) {
  Strings names;
  for (size_t source = 0; source < sources.size(); ++source) {
    const std::optional<size_t> index = draft.declarations[source][field];
    if (!index) continue;
    const auto place = sources[source].basis == Basis::statement ? names.begin() : names.end();
    names.insert(place, sources[source].declarations[*index].name);
  }
  std::string_view letters = "x y z u v w";
  if (draft.structure.fields[field].list) letters = "a b c d";
  if (draft.variables[field].kind == Variable::Kind::word) letters = "s t";
  if (draft.structure.is_size(field)) letters = "n m k q";
  for (const std::string_view letter : split(letters, ' ')) names.emplace_back(letter);
  names.push_back(letters[0] + std::to_string(field + 1));
  names.push_back("value_" + std::to_string(field + 1));
  return names;
}

void name_variables(Draft& draft, const std::vector<Hints>& sources) {
  constexpr size_t kMaxNameLength = 20;
  // These are the input language's own words, and the names that draft_text.cpp gives to indices.
  const std::vector<std::string_view> reserved = split(
      "repeat each index sum until distinct one_of require let eof it prev other and or not min max gcd abs "
      "sqrt prime "
      "len count bag add remove has int real const choice char string line where op edges cells i ii iii "
      "iiii",
      ' ');
  std::set<std::string> taken(reserved.begin(), reserved.end());
  for (size_t field = 0; field < draft.variables.size(); ++field) {
    for (const std::string& name : name_choices(draft, field, sources)) {
      draft.variables[field].name = name;
      if (is_identifier(name) && name.size() <= kMaxNameLength && taken.insert(name).second) break;
    }
  }
}

}  // namespace

Draft::Draft(Structure found, const std::vector<Hints>& sources, const std::vector<Sample>& samples,
             std::vector<std::string_view> tests)
    : structure(std::move(found)), tests_(std::move(tests)) {
  for (const Hints& hints : sources) declarations.push_back(declarations_of(structure, samples, hints));
  for (Observation& seen : observe(structure, samples)) {
    variables.push_back({.seen = std::move(seen)});
    allow_stated_decimals(*this, variables.size() - 1, sources);
    variables.back().kind = kind_of(*this, variables.size() - 1, sources);
  }
  name_variables(*this, sources);
}

bool Draft::offer(Fact fact) {
  // Each offer reads the tests, so this limits the work that a long statement can cause.
  constexpr size_t kMaxOffers = 1500;
  const auto is_same = [&](const Fact* other) {
    return other->text == fact.text && other->bound == fact.bound;
  };
  if (std::ranges::any_of(facts_about(fact.kind, fact.subject), is_same) || ++offers_ > kMaxOffers)
    return false;
  facts.push_back(std::move(fact));
  if (accepts_tests()) return true;
  facts.pop_back();
  return false;
}

bool Draft::offer_first(Fact::Kind kind, size_t subject, Basis basis, const Strings& texts) {
  return std::ranges::any_of(texts, [&](const std::string& each) {
    return offer({kind, subject, basis, each});
  });
}

std::vector<const Fact*> Draft::facts_about(Fact::Kind kind, size_t subject) const {
  std::vector<const Fact*> found;
  for (const Fact& fact : facts) {
    if (fact.kind == kind && fact.subject == subject) found.push_back(&fact);
  }
  return found;
}

Number Draft::extreme(size_t field, Fact::Kind side) const {
  const Number sign = side == Fact::Kind::maximum ? 1 : -1;
  // Only constants are taken from the earlier fields, which keeps this from being exponential.
  const auto constant_extreme = [&](size_t of) {
    Number tightest = kInfinity;
    for (const Fact* fact : facts_about(side, of))
      tightest = std::min(tightest, sign * evaluate(fact->bound).value_or(sign * kInfinity));
    return sign * tightest;
  };
  const Valuation of_earlier = [&](const Term& leaf) {
    return leaf.op == Term::Op::field ? std::optional(constant_extreme(leaf.field)) : std::nullopt;
  };
  Number tightest = kInfinity;
  for (const Fact* fact : facts_about(side, field))
    tightest = std::min(tightest, sign * evaluate(fact->bound, of_earlier).value_or(sign * kInfinity));
  return sign * tightest;
}

bool Draft::offer_equal(size_t field, Basis basis, const Term& term) {
  facts.push_back({Fact::Kind::minimum, field, basis, "", term});
  if (offer({Fact::Kind::maximum, field, basis, "", term})) return true;
  facts.pop_back();
  return false;
}

bool Draft::offer_permutation(size_t field, Basis basis) {
  const std::optional<Count>& size = structure.fields[field].list;
  if (!size || size->kind != Count::Kind::term || has(Fact::Kind::list_type, field)) return false;
  return offer_first(Fact::Kind::list_type, field, basis,
                     {"shuffle(1.." + text_of(size->term, field) + ")",
                      "shuffle(0.." + text_of(size->term.plus(-1), field) + ")"});
}

bool Draft::is_vertex(size_t field) const {
  const size_t step = structure.fields[field].step;
  return step > 0 && has(Fact::Kind::graph, step - 1) && field < structure.steps[step].forms[0].fields[0] + 2;
}

bool Draft::is_single_integer(size_t field) const {
  return variables[field].kind == Variable::Kind::integer && !structure.fields[field].list;
}

const LineForm* Draft::only_line(size_t loop) const {
  const Step& step = structure.steps[loop];
  if (step.kind != Step::Kind::open || step.count.kind != Count::Kind::term || step.end != loop + 2)
    return nullptr;
  return structure.steps[loop + 1].has_keywords() ? nullptr : structure.steps[loop + 1].forms.data();
}

std::shared_ptr<const input::Description> Draft::compile() const try {
  return std::make_shared<const input::Description>(
      input::compile(input::parse_inline({text(), {"the inferred description", 1, 1}})));
} catch (const UserError&) {
  return nullptr;
}

bool Draft::accepts_tests() const {
  const std::shared_ptr<const input::Description> description = compile();
  return description &&
         std::ranges::all_of(tests_, [&](std::string_view test) { return accepts(*description, test); });
}

bool accepts(const input::Description& description, std::string_view text) try {
  read(description, text, input::Spacing::relaxed);
  return true;
} catch (const input::InvalidInput&) {
  return false;
} catch (const UserError&) {
  // An expression of the description overflowed, or divided by zero.
  return false;
}

}  // namespace judge::infer
