// Turns the relations and properties that a source states into facts about the fields of a draft.

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/infer/alignment.h"
#include "judge/infer/draft.h"

namespace judge::infer {
namespace {

using FactKind = Fact::Kind;
using Comparison = Relation::Op;

std::string_view symbol_of(Comparison op) {
  static const std::map<Comparison, std::string_view> kSymbols{{Comparison::less, "<"},
                                                               {Comparison::less_equal, "<="},
                                                               {Comparison::equal, "=="},
                                                               {Comparison::not_equal, "!="}};
  return kSymbols.at(op);
}

std::set<size_t> fields_in(const Term& term) {
  std::set<size_t> fields;
  if (term.op == Term::Op::field) fields.insert(term.field);
  for (const Term& operand : term.operands) fields.merge(fields_in(operand));
  return fields;
}

// Returns whether the bounds and conditions of `user` can use the field. A list can be used only by another
// list of the same length, which pairs their items.
bool can_use(const Structure& structure, size_t field, size_t user) {
  const std::optional<Count>& list = structure.fields[field].list;
  const std::optional<Count>& own = structure.fields[user].list;
  return structure.is_visible(field, user) && (!list || (own && own->term == list->term));
}

// Returns the term with the name i replaced by the position in the list or loop, plus `offset`.
Term with_index(Term term, int64_t offset) {
  if (term.op == Term::Op::name && term.text == "i" && term.subscript.empty())
    return Term{Term::Op::index, ""}.plus(offset);
  for (Term& operand : term.operands) operand = with_index(std::move(operand), offset);
  return term;
}

class StatedFacts {
 public:
  StatedFacts(Draft& draft, const Hints& hints, size_t source)
      : draft_(draft),
        structure_(draft.structure),
        hints_(hints),
        declarations_(draft.declarations[source]) {}

  void add() {
    for (size_t field = 0; field < declarations_.size(); ++field) {
      if (const std::optional<size_t> index = declarations_[field])
        add_declared(field, hints_.declarations[*index]);
    }
    for (const Relation& relation : hints_.relations) {
      if (!relation.is_fallback) add_relation(relation);
    }
    propagate_bounds(draft_);
    for (const Relation& relation : hints_.relations) {
      if (relation.is_fallback) add_relation(relation);
    }
    for (const Property& property : hints_.properties) add_property(property);
    for (const SumLimit& sum : hints_.sum_limits) add_sum_limit(sum);
    if (hints_.basis == Basis::statement) add_stray_bounds();
  }

 private:
  [[nodiscard]] std::vector<Term> resolved(const Term& term, size_t position) const {
    return with_fields(term, position, hints_, declarations_);
  }
  [[nodiscard]] bool is_word(size_t field) const {
    return draft_.variables[field].kind == Variable::Kind::word;
  }
  bool offer(FactKind kind, size_t subject, std::string text) {
    return draft_.offer({kind, subject, hints_.basis, std::move(text)});
  }

  // Adds what a declaration says of a word: its options, its characters and its length.
  void add_declared(size_t field, const Declaration& value) {
    const auto is_integer = [](const std::string& option) { return std::ranges::all_of(option, is_digit); };
    if (!is_word(field) && value.options.size() > 1 && std::ranges::all_of(value.options, is_integer) &&
        !structure_.is_size(field))
      offer(FactKind::item_type, field, "choice(" + join(value.options, ", ") + ")");
    if (!is_word(field) || draft_.variables[field].is_long_decimal()) return;
    Strings options;
    for (const std::string& option : std::set(value.options.begin(), value.options.end()))
      options.push_back(string_literal(option));
    const bool are_characters =
        std::ranges::all_of(value.options, [](const std::string& option) { return option.size() == 1; });
    const bool has_one_letter = draft_.variables[field].seen.lengths.high == 1;
    if (options.size() > 1 && (!are_characters || has_one_letter) && !draft_.has(FactKind::item_type, field))
      offer(FactKind::item_type, field, "choice(" + join(options, ", ") + ")");
    // The smallest alphabet that has all the tests' characters is the safest.
    std::optional<std::set<char>> smallest;
    for (const std::string& alphabet : value.alphabets) {
      const std::set<char> characters(alphabet.begin(), alphabet.end());
      const bool is_smaller = !smallest || characters.size() < smallest->size();
      if (is_smaller && std::ranges::includes(characters, draft_.variables[field].seen.characters))
        smallest = characters;
    }
    if (smallest && !draft_.has(FactKind::alphabet, field))
      offer(FactKind::alphabet, field, alphabet_text(*smallest));
    if (!value.list_length || structure_.fields[field].list) return;
    for (const Term& length : resolved(*value.list_length, value.position))
      draft_.offer_equal(field, hints_.basis, length);
  }

  // Adds an order between neighbouring items, as a_1 < a_2 or a_i != a_(i+1) states one.
  void add_order(size_t field, Comparison op, bool is_ascending) {
    const bool is_list = structure_.fields[field].list.has_value();
    if (is_list && is_ascending && op <= Comparison::less_equal) {
      if (offer(FactKind::list_option, field, "sorted") && op == Comparison::less)
        offer(FactKind::list_option, field, "distinct");
      return;
    }
    const std::string item = is_list ? "it" : draft_.variables[field].name;
    const std::string previous = "prev(" + item + ")";
    const std::string text = fmt::format("{} {} {}", is_ascending ? previous : item, symbol_of(op),
                                         is_ascending ? item : previous);
    if (is_list) offer(FactKind::condition, field, text);
    if (!is_list && !structure_.loops_of(field).empty())
      offer(FactKind::loop_condition, structure_.loops_of(field).back(), text);
  }

  // Handles a relation between two items of one list or loop.
  void add_between_items(size_t field, const Relation& relation) {
    const std::string left = relation.left.text + relation.left.subscript;
    const std::string right = relation.right.text + relation.right.subscript;
    if (left == right || relation.op == Comparison::equal) return;
    if (relation.op == Comparison::not_equal && (left.ends_with('j') || right.ends_with('j')))
      return add_distinct({field});
    // The order of the subscripts as text is that of the items, except that i-1 comes before i.
    const bool is_ascending = contains(left, "-") || (left < right && !contains(right, "-"));
    add_order(field, relation.op, is_ascending);
  }

  // Adds `field <= bound` if `side` is the maximum, or `field >= bound`. Returns whether the fact holds.
  bool add_bound(size_t field, FactKind side, Term bound, const Relation& relation) {
    if (relation.is_fallback && draft_.has(side, field)) return true;
    if (relation.op == Comparison::less) {
      const Variable& value = draft_.variables[field];
      const int64_t inwards = side == FactKind::maximum ? -1 : 1;
      const auto decimals =
          static_cast<int>(value.kind == Variable::Kind::real ? value.seen.decimals.high : 0);
      const Term step = constant_term(std::pow(Number{10}, -decimals), decimals);
      bound = decimals == 0 ? bound.plus(inwards)
                            : Term::binary(inwards > 0 ? Term::Op::add : Term::Op::subtract, bound, step);
      if (const std::optional<Number> folded = evaluate(bound); folded && decimals > 0)
        bound = constant_term(*folded, decimals);
    }
    return draft_.offer({side, field, hints_.basis, "", std::move(bound)});
  }

  // Adds a relation whose side `own` has the last field to be read, as a bound of that field. Returns false
  // if it does not have the form of a bound.
  bool add_as_bound(const Term& own, const Term& other, FactKind side, const Relation& relation) {
    const bool is_magnitude = own.op == Term::Op::magnitude;
    const Term& inner = is_magnitude ? own.operands[0] : own;
    if (inner.op != Term::Op::field || relation.op == Comparison::not_equal ||
        fields_in(other).contains(inner.field))
      return false;
    if (relation.op == Comparison::equal) {
      draft_.offer_equal(inner.field, hints_.basis, other);
    } else if (!is_magnitude || is_word(inner.field)) {
      add_bound(inner.field, side, other, relation);
    } else if (side == FactKind::maximum) {
      add_bound(inner.field, side, other, relation);
      add_bound(inner.field, FactKind::minimum, {Term::Op::negate, "", "", 0, {other}}, relation);
    } else {
      return evaluate(other) == 0 && relation.op == Comparison::less_equal;
    }
    return true;
  }

  void add_resolved(const Term& left, const Term& right, const Relation& relation) {
    std::set<size_t> fields = fields_in(left);
    fields.merge(fields_in(right));
    if (fields.empty() ||
        std::ranges::any_of(fields, [&](size_t field) { return draft_.variables[field].is_long_decimal(); }))
      return;
    if (left.op == Term::Op::field && left == right) return add_between_items(left.field, relation);
    const size_t last = std::ranges::max(
        fields, {}, [&](size_t field) { return std::pair(structure_.fields[field].step, field); });
    const bool is_on_left = fields_in(left).contains(last);
    if (!std::ranges::all_of(fields,
                             [&](size_t field) { return field == last || can_use(structure_, field, last); }))
      return add_through_extremes(left, right, relation);
    if (is_on_left ? add_as_bound(left, right, FactKind::maximum, relation)
                   : add_as_bound(right, left, FactKind::minimum, relation))
      return;
    // The text of a word in a term is its length, so two whole words are compared by their names.
    const auto text_of = [&](const Term& term) {
      const bool is_whole_word =
          term.op == Term::Op::field && is_word(term.field) && !structure_.fields[term.field].list;
      return is_whole_word ? draft_.variables[term.field].name : draft_.text_of(term, last);
    };
    if (!relation.is_fallback)
      offer(FactKind::condition, last,
            fmt::format("{} {} {}", text_of(left), symbol_of(relation.op), text_of(right)));
  }

  // Handles a relation between two fields of which neither can use the other, such as a list and a later
  // number. The facts between them cannot be stated, but each gets the other's constant bound if it has none.
  void add_through_extremes(const Term& left, const Term& right, const Relation& relation) {
    if (left.op != Term::Op::field || right.op != Term::Op::field || relation.op > Comparison::less_equal)
      return;
    const Number high = draft_.extreme(right.field, FactKind::maximum);
    const Number low = draft_.extreme(left.field, FactKind::minimum);
    if (std::isfinite(high)) add_bound(left.field, FactKind::maximum, constant_term(high), relation);
    if (std::isfinite(low)) add_bound(right.field, FactKind::minimum, constant_term(low), relation);
  }

  void add_relation(const Relation& relation) {
    const auto has_subscript = [](const Term& part) {
      return !part.subscript.empty() || (part.text.size() == 2 && part.text[1] == 'i');
    };
    const bool is_about_items = relation.left.any(has_subscript) || relation.right.any(has_subscript);
    // A bound such as 0 <= s_i <= 9 is about the characters of a word, not about its length.
    const auto is_character = [&](const Term& stated, const Term& term) {
      return term.op == Term::Op::field && is_word(term.field) && has_subscript(stated) &&
             relation.op != Comparison::not_equal;
    };
    // The items are often numbered from 2, as in p_2 ... p_n, so i may be one more than the position.
    for (const int64_t offset : {0, 1}) {
      const Term stated_left = is_about_items ? with_index(relation.left, offset) : relation.left;
      const Term stated_right = is_about_items ? with_index(relation.right, offset) : relation.right;
      const size_t known = draft_.facts.size();
      for (const Term& left : resolved(stated_left, relation.position)) {
        for (const Term& right : resolved(stated_right, relation.position)) {
          if (!is_character(stated_left, left) && !is_character(stated_right, right))
            add_resolved(left, right, relation);
        }
      }
      if (draft_.facts.size() > known || (stated_left == relation.left && stated_right == relation.right))
        break;
    }
    // In a_1 < ... < a_n, the first relation is all that shows the order.
    if (relation.right.op != Term::Op::ellipsis || relation.op > Comparison::less_equal) return;
    for (const Term& left : resolved(relation.left, relation.position)) {
      if (left.op == Term::Op::field)
        add_order(left.field, relation.op, relation.left.subscript.find_first_of("01") == 0);
    }
  }

  void add_distinct(const std::vector<size_t>& fields) {
    std::map<size_t, Strings> names_by_loop;
    for (const size_t field : fields) {
      if (structure_.fields[field].list) {
        offer(FactKind::list_option, field, "distinct");
        continue;
      }
      if (!structure_.loops_of(field).empty() && !structure_.is_size(field))
        names_by_loop[structure_.loops_of(field).back()].push_back(draft_.variables[field].name);
      for (const size_t other : fields) {
        const bool is_on_same_line =
            other < field && structure_.fields[other].step == structure_.fields[field].step;
        if (is_on_same_line && structure_.loops_of(field).empty())
          offer(FactKind::condition, field,
                draft_.variables[other].name + " != " + draft_.variables[field].name);
      }
    }
    for (const auto& [loop, names] : names_by_loop)
      offer(FactKind::loop_option, loop, "distinct: [" + join(names, ", ") + "]");
  }

  void add_property(const Property& property) {
    using enum Property::Kind;
    std::vector<size_t> fields;
    for (size_t field = 0; field < declarations_.size(); ++field) {
      if (std::ranges::count(property.subjects, declarations_[field]) > 0) fields.push_back(field);
    }
    if (property.kind == permutation)
      std::erase_if(fields, [&](size_t field) { return draft_.offer_permutation(field, hints_.basis); });
    if (property.kind == distinct || property.kind == permutation) return add_distinct(fields);
    for (const size_t field : fields) {
      const std::string item = draft_.text_of(Term::of_field(field), field);
      if (property.kind == even || property.kind == odd)
        offer(FactKind::condition, field, item + (property.kind == odd ? " % 2 == 1" : " % 2 == 0"));
      if (property.kind == prime) offer(FactKind::condition, field, "prime(" + item + ")");
      if (property.kind != ascending && property.kind != descending) continue;
      // Words such as "increasing" are used for both, so the order is taken to be strict if the tests allow
      // that.
      const size_t known = draft_.facts.size();
      add_order(field, Comparison::less, property.kind == ascending);
      if (draft_.facts.size() == known) add_order(field, Comparison::less_equal, property.kind == ascending);
    }
  }

  // A statement may bound a value that was not recognised, as in "each volume is at most 1000". Such bounds
  // go, in order, to the fields that have none.
  void add_stray_bounds() {
    std::vector<Term> stray;
    for (const Relation& relation : hints_.relations) {
      const bool is_loose = relation.is_fallback || resolved(relation.left, relation.position).empty();
      if (is_loose && !relation.left.is_constant() && relation.op <= Comparison::less_equal &&
          evaluate(relation.right).value_or(0) > 1)
        stray.push_back(resolved(relation.right, 0).front().plus(relation.op == Comparison::less ? -1 : 0));
    }
    for (size_t field = 0; field < declarations_.size(); ++field) {
      if (draft_.has(FactKind::maximum, field) || draft_.variables[field].is_long_decimal()) continue;
      const auto used = std::ranges::find_if(stray, [&](const Term& bound) {
        return draft_.offer({FactKind::maximum, field, Basis::guess, "", bound});
      });
      if (used != stray.end()) std::rotate(used, used + 1, stray.end());
    }
  }

  void add_sum_limit(const SumLimit& sum) {
    const std::vector<Term> limits = resolved(sum.limit, sum.position);
    std::vector<Term> terms = resolved(sum.term, sum.position);
    for (size_t field = 0; field < declarations_.size() && sum.term.op == Term::Op::ellipsis; ++field) {
      if (is_word(field) && !structure_.fields[field].list) terms.push_back(Term::of_field(field));
    }
    for (const Term& term : terms) {
      const std::set<size_t> fields = fields_in(term);
      if (fields.empty() || limits.empty()) continue;
      const size_t last = *fields.rbegin();
      const std::vector<size_t>& loops = structure_.loops_of(last);
      const std::string limit = draft_.text_of(limits[0], last);
      const std::string total = structure_.fields[last].list ? "sum(" + draft_.variables[last].name + ")"
                                                             : draft_.text_of(term, last);
      if (!loops.empty()) offer(FactKind::loop_option, loops.back(), fmt::format("sum {}: {}", total, limit));
      if (term.op == Term::Op::field && !draft_.has(FactKind::maximum, last))
        draft_.offer({FactKind::maximum, last, hints_.basis, "", limits[0]});
    }
  }

  Draft& draft_;
  const Structure& structure_;
  const Hints& hints_;
  const std::vector<std::optional<size_t>>& declarations_;
};

}  // namespace

void add_stated_facts(Draft& draft, const Hints& hints, size_t source) {
  StatedFacts(draft, hints, source).add();
}

void propagate_bounds(Draft& draft) {
  for (size_t field = draft.variables.size(); field-- > 0;) {
    const std::vector<Fact> facts = draft.facts;
    for (const Fact& link : facts) {
      const auto linked =
          link.is_bound() && link.subject == field ? as_offset_field(link.bound) : std::nullopt;
      if (!linked) continue;
      // If r >= l + 1, then every upper bound of r, less 1, is an upper bound of l.
      const auto [earlier, offset] = *linked;
      const FactKind side = link.kind == FactKind::minimum ? FactKind::maximum : FactKind::minimum;
      for (const Fact& limit : facts) {
        const auto is_usable = [&, user = earlier](size_t used) {
          return can_use(draft.structure, used, user);
        };
        if (limit.kind == side && limit.subject == field &&
            std::ranges::all_of(fields_in(limit.bound), is_usable))
          draft.offer({side, earlier, limit.basis, "", limit.bound.plus(-offset)});
      }
    }
  }
}

}  // namespace judge::infer
