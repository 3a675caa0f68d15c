#include "judge/core/input/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "judge/core/input/linear.h"
#include "judge/core/input/parsers.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::input {
namespace {

void find_named_fields(Layout& layout, Slot first_body_slot) {
  for (const Expression& name : layout.numbers) {
    if (name.slot < first_body_slot)
      throw UserError(name.where, fmt::format("'{}' is not read inside this repeat", name.source));
    if (std::ranges::count(layout.slots, name.slot) > 0)
      throw UserError(name.where, fmt::format("'{}' is named twice", name.source));
    if (name.static_type.decimals != layout.numbers[0].static_type.decimals)
      throw UserError(name.where, "the numbers of a layout must have equally many decimals");
    layout.slots.push_back(name.slot);
  }
}

void find_fields_of_ends(Layout& layout, Slot first_body_slot) {
  const int decimals =
      std::max(layout.numbers[0].static_type.decimals, layout.numbers[1].static_type.decimals);
  Slots used;
  for (Expression& end : layout.numbers) {
    end = as_number(std::move(end), decimals);
    end.add_slots_to(used);
  }
  layout.slots.assign(used.lower_bound(first_body_slot), used.end());
  if (layout.slots.empty() || layout.slots.size() > 2)
    throw UserError(layout.numbers[0].where,
                    "the ends must use one or two of the values that this repeat reads");
  for (const Expression& end : layout.numbers) {
    if (!is_linear(end, layout.slots.front()) || !is_linear(end, layout.slots.back()))
      throw UserError(end.where,
                      end.source + " must be a sum of multiples of the values that this repeat reads");
  }
}

}  // namespace

Layout parse_layout(const Snippet& snippet, const Scope& scope, Slot first_body_slot) {
  using Kind = Layout::Kind;
  // The syntax of one layout: its usual argument names, which also give their number, and its options.
  struct Form {
    Kind kind;
    std::string_view names;
    std::vector<std::string> flags;
  };
  static const std::map<std::string, Form> forms{
      {"convex_polygon", {Kind::convex_polygon, "x, y", {"clockwise", "counterclockwise", "collinear"}}},
      {"simple_polygon", {Kind::simple_polygon, "x, y", {"clockwise", "counterclockwise"}}},
      {"no_three_collinear", {Kind::no_three_collinear, "x, y"}},
      {"disjoint_intervals", {Kind::disjoint_intervals, "l, r", {"touching"}}},
      {"disjoint_circles", {Kind::disjoint_circles, "x, y, r", {"touching"}}},
      {"disjoint_rectangles", {Kind::disjoint_rectangles, "x1, y1, x2, y2", {"touching"}}}};
  Tokens tokens(snippet);
  const Token& kind = tokens.next();
  const auto form = forms.find(kind.text);
  if (form == forms.end())
    tokens.fail(
        kind, fmt::format("unknown layout {}; {}", quote(kind.text), suggestion(kind.text, keys_of(forms))));
  const std::string usage = fmt::format("as in {}({})", kind.text, form->second.names);
  Layout layout{form->second.kind};
  while (layout.numbers.size() < split(form->second.names, ',').size()) {
    if (!tokens.accept(layout.numbers.empty() ? "(" : ",")) tokens.fail_expecting("a name, " + usage);
    const Token& first = tokens.peek();
    const bool is_name =
        layout.numbers.emplace_back(parse_expression(tokens, scope)).op == Expression::Op::name;
    if (!is_name && layout.kind != Kind::disjoint_intervals) tokens.fail(first, "expected a name, " + usage);
    layout.has_computed_ends |= !is_name;
  }
  if (layout.has_computed_ends) {
    find_fields_of_ends(layout, first_body_slot);
  } else {
    find_named_fields(layout, first_body_slot);
  }
  while (!form->second.flags.empty() && tokens.accept(",")) {
    const Token& flag = tokens.next();
    if (!has_item(form->second.flags, flag.text))
      tokens.fail(flag, fmt::format("unknown option {}; {}", quote(flag.text),
                                    suggestion(flag.text, form->second.flags)));
    if (flag.text == "clockwise") {
      layout.orientation = -1;
    } else if (flag.text == "counterclockwise") {
      layout.orientation = 1;
    } else {
      layout.touching = true;
    }
  }
  if (!tokens.accept(")")) tokens.fail_expecting("')', " + usage);
  tokens.expect_end();
  layout.source = tokens.source_from(kind);
  return layout;
}

Figure figure_of(const Layout& layout, const Environment& environment) {
  Figure figure{};
  for (size_t i = 0; i < layout.numbers.size(); ++i)
    figure.at(i) = evaluate_number(layout.numbers[i], environment);
  return figure;
}

std::string in_words(const Layout& layout, const std::vector<std::string>& names) {
  const std::string point = fmt::format("({}, {})", names[0], names[1]);
  std::string_view order = "order";
  if (layout.orientation > 0) order = "counterclockwise order";
  if (layout.orientation < 0) order = "clockwise order";
  const std::string_view apart =
      layout.touching ? "overlap, though they may touch" : "have a point in common";
  switch (layout.kind) {
    case Layout::Kind::convex_polygon:
      return fmt::format(
          "The points {} are the vertices of a convex polygon, in {}{}", point, order,
          layout.touching ? "; three in a row may be on a line" : ", and no three are on a line");
    case Layout::Kind::simple_polygon:
      return fmt::format(
          "The points {} are the vertices of a polygon that does not cross or touch itself, in {}", point,
          order);
    case Layout::Kind::no_three_collinear:
      return fmt::format("The points {} are distinct, and no three are on a line", point);
    case Layout::Kind::disjoint_intervals:
      return fmt::format("No two of the intervals from {} to {} {}", names[0], names[1], apart);
    case Layout::Kind::disjoint_circles:
      return fmt::format("No two of the discs with centre {} and radius {} {}", point, names[2], apart);
    default:
      return fmt::format("No two of the rectangles from {} to ({}, {}) {}", point, names[2], names[3], apart);
  }
}

}  // namespace judge::input
