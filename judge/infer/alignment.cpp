#include "judge/infer/alignment.h"

#include <algorithm>
#include <cmath>

#include "judge/core/support/text.h"

namespace judge::infer {
namespace {

constexpr double kUnmatchedField = 2;
constexpr double kSkippedDeclaration = 2;
constexpr double kSkippedDoubtful = 0.3;

double weight_of(Basis basis) {
  if (basis == Basis::checktestdata) return 2;
  return basis == Basis::program ? 0.3 : 1;
}

// Gives each field of a line with keywords the declaration that the source names for it, as in "add x y".
void match_forms(const Step& step, const Hints& hints, std::vector<std::optional<size_t>>& declarations) {
  for (const LineForm& form : step.forms) {
    const auto [first, last] = hints.line_forms.equal_range(form.keyword);
    const auto stated = std::find_if(
        first, last, [&](const auto& entry) { return entry.second.size() == form.fields.size(); });
    for (size_t place = 0; stated != last && place < form.fields.size(); ++place)
      declarations[form.fields[place]] = stated->second[place];
  }
}

}  // namespace

Aligner::Aligner(const Hints& hints)
    : hints_(hints),
      weight_(weight_of(hints.basis)),
      ranges_(hints.declarations.size(), {-kInfinity, kInfinity}) {
  for (const Relation& relation : hints.relations) {
    if (relation.is_fallback || relation.op > Relation::Op::less_equal) continue;
    const bool is_upper = relation.right.is_constant();
    const Term& name = is_upper ? relation.left : relation.right;
    const std::optional<Number> bound = evaluate(is_upper ? relation.right : relation.left);
    if (!bound || name.op != Term::Op::name) continue;
    for (const size_t index : hints.resolve(name, relation.position))
      (is_upper ? ranges_[index].second : ranges_[index].first) = *bound;
  }
}

double Aligner::skip_cost(size_t declaration) const {
  return weight_ * (hints_.declarations[declaration].is_doubtful ? kSkippedDoubtful : kSkippedDeclaration);
}

double Aligner::match_cost(const Appearance& field, size_t declaration) const {
  const Declaration& value = hints_.declarations[declaration];
  const size_t dimensions = value.loops.size() + (value.layout == Declaration::Layout::list ? 1 : 0);
  const bool may_be_list = value.layout == Declaration::Layout::unknown && field.dimensions > dimensions;
  double cost = field.dimensions == dimensions || may_be_list ? 0 : 1.5;
  // A square block of numbers can be read by rows or as a few lists, and this tells the two apart.
  if (value.layout == Declaration::Layout::single && field.is_list) cost += 0.5;
  if (value.is_doubtful) cost += 0.4;
  if (value.name.empty()) cost += 0.2;
  if (value.starts_line && *value.starts_line != field.starts_line) cost += 1;
  if (value.kind == Declaration::Kind::string) {
    if (field.range) cost += 0.5;
  } else if (!field.range) {
    if (value.kind != Declaration::Kind::unknown) cost += 2.5;
  } else if (field.range->first < ranges_[declaration].first ||
             field.range->second > ranges_[declaration].second) {
    cost += 2;
  }
  // Of two equal matches the earlier is taken, because stray names mostly follow the real ones.
  return weight_ * (cost + 0.001 * static_cast<double>(declaration));
}

Aligner::Row Aligner::first_row() const {
  Row row{0};
  for (size_t index = 0; index < ranges_.size(); ++index) row.push_back(row.back() + skip_cost(index));
  return row;
}

Aligner::Row Aligner::next_row(const Row& row, const Appearance& field) const {
  const double unmatched = field.has_keywords ? 0 : weight_ * kUnmatchedField;
  Row next{row[0] + unmatched};
  next.reserve(row.size());
  for (size_t index = 0; index < ranges_.size(); ++index) {
    const double skipped = next.back() + (field.has_keywords ? weight_ * kSkippedDoubtful : skip_cost(index));
    const double matched = field.has_keywords ? skipped : row[index] + match_cost(field, index);
    next.push_back(std::min({matched, skipped, row[index + 1] + unmatched}));
  }
  return next;
}

Aligner::Alignment Aligner::align(const std::vector<Appearance>& fields, Extent extent) const {
  std::vector<Row> rows{first_row()};
  for (const Appearance& field : fields) rows.push_back(next_row(rows.back(), field));
  Alignment result{std::vector<std::optional<size_t>>(fields.size()),
                   static_cast<size_t>(std::ranges::min_element(rows.back()) - rows.back().begin())};
  if (extent == Extent::whole) result.next = ranges_.size();
  // The table is traced back from that end, by finding the choice that gave each cell its cost.
  for (size_t field = fields.size(), used = result.next; field > 0 && used > 0;) {
    const Appearance& appearance = fields[field - 1];
    const double cost = rows[field][used];
    const double unmatched = appearance.has_keywords ? 0 : weight_ * kUnmatchedField;
    if (!appearance.has_keywords && cost == rows[field - 1][used - 1] + match_cost(appearance, used - 1)) {
      result.declarations[--field] = --used;
    } else if (cost == rows[field - 1][used] + unmatched) {
      --field;
    } else {
      --used;
    }
  }
  return result;
}

std::vector<Term> with_fields(const Term& term, size_t position, const Hints& hints,
                              const std::vector<std::optional<size_t>>& declarations) {
  constexpr size_t kMaxResults = 16;
  if (term.op == Term::Op::ellipsis) return {};
  // Writing each integer in one way shows when two sources state the same.
  // It also makes an integer of 1.5 * 10^5.
  const bool has_decimals = term.any([](const Term& part) { return contains(part.text, "."); });
  const Number value =
      term.op == Term::Op::number || has_decimals ? evaluate(term).value_or(kInfinity) : kInfinity;
  if (std::abs(value) <= 1e18 && std::abs(value - std::round(value)) < 1e-12)
    return {Term::number(std::llround(value))};
  std::vector<Term> results;
  if (term.op == Term::Op::name || term.op == Term::Op::field) {
    const std::vector<size_t> named =
        term.op == Term::Op::name ? hints.resolve(term, position) : std::vector{term.field};
    for (size_t field = 0; field < declarations.size(); ++field) {
      if (std::ranges::count(named, declarations[field]) > 0) results.push_back(Term::of_field(field));
    }
    return results;
  }
  results.emplace_back(term).operands.clear();
  for (const Term& operand : term.operands) {
    std::vector<Term> longer;
    for (const Term& part : with_fields(operand, position, hints, declarations)) {
      for (const Term& start : results) {
        if (longer.size() < kMaxResults) longer.emplace_back(start).operands.push_back(part);
      }
    }
    results = std::move(longer);
  }
  return results;
}

void include_words(Appearance& appearance, Words words, bool is_first) {
  if (is_first) appearance.range = {kInfinity, -kInfinity};
  for (const std::string_view word : words) {
    const std::optional<Number> value = number_of(word);
    if (!value || !appearance.range) return appearance.range.reset();
    appearance.range = {std::min(appearance.range->first, *value),
                        std::max(appearance.range->second, *value)};
  }
}

std::vector<std::optional<size_t>> declarations_of(const Structure& structure,
                                                   const std::vector<Sample>& samples, const Hints& hints) {
  std::vector<Appearance> all(structure.fields.size());
  for (Appearance& appearance : all) include_words(appearance, {}, /*is_first=*/true);
  for (const Sample& sample : samples)
    walk(structure, sample,
         [&](size_t field, Words words) { include_words(all[field], words, /*is_first=*/false); });
  // These two list the fields in the order of the input. A line with keywords has one entry, and no field.
  std::vector<Appearance> appearances;
  std::vector<std::optional<size_t>> fields;
  std::vector<std::optional<size_t>> declarations(structure.fields.size());
  for (const Step& step : structure.steps) {
    if (step.has_keywords()) {
      match_forms(step, hints, declarations);
      appearances.push_back({.has_keywords = true});
      fields.emplace_back();
    } else if (step.kind == Step::Kind::line) {
      for (const size_t field : step.forms[0].fields) {
        all[field].dimensions = step.loops.size() + (structure.fields[field].list ? 1 : 0);
        all[field].is_list = structure.fields[field].list.has_value();
        all[field].starts_line = field == step.forms[0].fields[0];
        appearances.push_back(all[field]);
        fields.emplace_back(field);
      }
    }
  }
  const Aligner::Alignment alignment = Aligner(hints).align(appearances, Aligner::Extent::whole);
  for (size_t index = 0; index < fields.size(); ++index) {
    if (const std::optional<size_t> field = fields[index])
      declarations[*field] = alignment.declarations[index];
  }
  return declarations;
}

}  // namespace judge::infer
