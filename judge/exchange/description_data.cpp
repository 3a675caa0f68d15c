// Serialises a compiled input description as JSON, for the Python validator in shipped/validate.py. Each
// data_of() converts one kind of node. The JSON keys are what that script reads, so a new node or option in
// the input language needs a change both here and there.

#include "judge/core/json/json.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/exchange/exported_parts.h"

#include <fmt/core.h>

#include <fmt/format.h>

namespace judge {
namespace {

using namespace input;

// Converts bytes to a JSON string with one character for each byte, because the validator reads the input as
// Latin-1.
Json bytes_of(std::string_view text) { return from_latin1(text); }

// Converts an expression to a list of its operator and its operands. kOperators follows the order of
// Expression::Op.
Json data_of(const Expression& expression) {
  constexpr std::array<std::string_view, 38> kOperators{
      "number", "text", "name", "index", "copies", "negate", "+",     "-",   "*",     "/",
      "%",      "^",    "<",    "<=",    ">",      ">=",     "==",    "!=",  "not",   "and",
      "or",     "min",  "max",  "abs",   "length", "sum",    "count", "big", "prime", "gcd",
      "sqrt",   "bag",  "has",  "add",   "remove", "degree", "edge",  "path"};
  static_assert(kOperators.size() == static_cast<size_t>(Expression::Op::path) + 1);
  Json data = Json::array({kOperators.at(static_cast<size_t>(expression.op))});
  if (expression.op == Expression::Op::number) return {"number", fmt::format("{}", expression.number)};
  if (expression.op == Expression::Op::big) return {"number", text_of(expression.text)};
  if (expression.op == Expression::Op::text) return {"text", bytes_of(text_of(expression.text))};
  if (expression.op == Expression::Op::name) return {"name", expression.slot};
  for (const Expression& operand : expression.operands) data.push_back(data_of(operand));
  return data;
}

Json data_of(const Count& count) {
  return Json::array({data_of(count.low), data_of(count.chosen ? count.high : count.low)});
}
Json data_of(Slot slot) { return slot; }
Json data_of(const std::string& text) { return bytes_of(text); }
Json data_of(const Type& type);
Json data_of(const std::shared_ptr<const Type>& type) { return data_of(*type); }
Json data_of(const Item& item);
Json data_of(const ShufflePart& part);
Json data_of(const Layout& layout);
Json data_of(const Value& value) {
  return value.is_number() ? Json(value.number()) : bytes_of(text_of(value));
}
Json data_of(const Number& piece) { return Json::array({data_of(piece.low), data_of(piece.high)}); }
Json data_of(const Alias& alias) {
  return {{"name", alias.name}, {"slot", alias.slot}, {"of_any", alias.is_other}};
}
Json data_of(const Clause& clause) {
  return {{"condition", data_of(clause.condition)},
          {"looks_back", clause.uses_prev},
          {"pairs", clause.uses_other},
          {"source", clause.condition.source}};
}
Json data_of(const Likeness& like) {
  return {{"source", data_of(like.source)}, {"changes", data_of(like.changes)}, {"shuffled", like.shuffled}};
}
Json data_of(const SumLimit& sum) { return Json::array({data_of(sum.term), data_of(sum.limit)}); }

template <typename T>
Json list_of(const std::vector<T>& items) {
  Json list = Json::array();
  for (const T& item : items) list.push_back(data_of(item));
  return list;
}

template <typename Nullable>
Json or_null(const Nullable& value) {
  return value ? data_of(*value) : Json();
}

Json data_of(const ShufflePart& part) {
  return {{"first", data_of(part.first)}, {"last", or_null(part.last)}, {"count", or_null(part.count)}};
}

Json data_of(const Layout& layout) {
  return {{"kind", trim(layout.source.substr(0, layout.source.find('(')))},
          {"numbers", list_of(layout.numbers)},
          {"turning", layout.orientation},
          {"touching", layout.touching}};
}

Json data_of(const WhereCondition& where) {
  return {{"clauses", list_of(where.clauses)},
          {"aliases", list_of(where.aliases)},
          {"item", or_null(where.item)}};
}

// A visitor that converts each form of a Type or an Item to a JSON object with its "kind".
struct FormData {
  Json operator()(const BigNumber& form) const { return (*this)(Number{form.low, form.high}); }
  Json operator()(const Compound& form) const {
    return {{"kind", "token"}, {"parts", list_of(form.parts)}, {"texts", list_of(form.texts)}};
  }
  Json operator()(const Let& form) const {
    return {{"kind", "let"}, {"slot", form.slot}, {"value", data_of(form.value)}};
  }
  Json operator()(const Number& form) const {
    return {{"kind", "number"},
            {"low", data_of(form.low)},
            {"high", data_of(form.high)},
            {"decimals", form.decimals},
            {"optional_decimals", form.optional_decimals},
            {"width", form.width},
            {"pieces", list_of(form.pieces)}};
  }
  Json operator()(const Choice& form) const {
    return {{"kind", "choice"}, {"options", list_of(form.options)}};
  }
  Json operator()(const Sequence& form) const {
    constexpr std::array<std::string_view, 3> kKinds{"list", "string", "line"};
    return {{"kind", kKinds.at(static_cast<size_t>(form.form))},
            {"size", data_of(form.size)},
            {"element", data_of(*form.element)},
            {"distinct", form.distinct},
            {"sorted", form.sorted},
            {"balanced", form.balanced},
            {"like", or_null(form.like)},
            {"where", data_of(form.condition)},
            {"index", or_null(form.index)}};
  }
  Json operator()(const Shuffle& form) const {
    return {{"kind", "shuffle"},
            {"parts", list_of(form.parts)},
            {"fill", or_null(form.fill)},
            {"index", or_null(form.index)},
            {"where", data_of(form.condition)},
            {"joined", form.joined}};
  }
  Json operator()(const Grid& form) const {
    return {{"kind", "grid"},
            {"rows", data_of(form.rows)},
            {"columns", data_of(form.columns)},
            {"symmetric", form.symmetric},
            {"diagonal", or_null(form.diagonal)},
            {"wall", or_null(form.wall)},
            {"connected", form.connected},
            {"from", or_null(form.from)},
            {"to", or_null(form.to)},
            {"element", data_of(*form.element)},
            {"joined", form.joined}};
  }
  Json operator()(const Graph& form) const {
    return {{"kind", "graph"},
            {"vertices", data_of(form.vertices)},
            {"edges", or_null(form.edges)},
            {"base", form.base},
            {"connected", form.connected},
            {"simple", form.simple},
            {"directed", form.directed},
            {"acyclic", form.acyclic},
            {"no_loops", form.no_loops},
            {"ordered", form.ordered},
            {"bipartite", form.bipartite},
            {"strong", form.strong},
            {"from", or_null(form.from)},
            {"to", or_null(form.to)},
            {"weights", list_of(form.weights)}};
  }

  Json operator()(const Field& form) const {
    return {{"kind", "field"},
            {"name", form.name},
            {"slot", form.slot},
            {"type", data_of(*form.type)},
            {"ends_line", form.ends_line},
            {"words_after", form.words_after}};
  }
  Json operator()(const Repeat& form) const {
    return {{"kind", "repeat"},
            {"count", or_null(form.count)},
            {"until", or_null(form.until)},
            {"index", or_null(form.index)},
            {"body", list_of(form.body)},
            {"where", data_of(form.condition)},
            {"layout", or_null(form.layout)},
            {"distinct", list_of(form.distinct)},
            {"budgets", list_of(form.sum_limits)}};
  }
  Json operator()(const OneOf& form) const {
    Json branches = Json::array();
    for (const Block& branch : form.branches) branches.push_back(list_of(branch));
    return {{"kind", "one_of"}, {"keywords", list_of(form.keywords)}, {"branches", branches}};
  }
  Json operator()(const Require& form) const {
    return {{"kind", "require"}, {"condition", data_of(form.condition)}, {"source", form.condition.source}};
  }
};

// Converts a type. Its "ranges" field holds the type's address as a placeholder, which fill_in_ranges()
// replaces.
Json data_of(const Type& type) {
  Json data = std::visit(FormData(), type.form);
  data["ranges"] = fmt::format("{}", fmt::ptr(&type));
  return data;
}

// Converts a range to a list of the nested ranges, from the outermost inwards. Each has two ends, which are
// "min", "max" or an expression.
Json data_of(const NarrowedRange& range) {
  const auto end_of = [](const NarrowedRange::End& end) {
    if (end.kind == NarrowedRange::End::Kind::value) return data_of(end.value);
    return Json(end.kind == NarrowedRange::End::Kind::min ? "min" : "max");
  };
  Json chain = range.outer ? data_of(*range.outer) : Json::array();
  chain.push_back(Json::array({end_of(range.low), end_of(range.high)}));
  return chain;
}

// Replaces the address in each type's "ranges" field with that type's entry in `by_type`, which maps
// "group=INDEX" to the group's range.
void fill_in_ranges(Json& data, const Json& by_type) {
  if (data.is_object() && data.contains("ranges"))
    data["ranges"] = by_type.value(data["ranges"].get<std::string>(), Json::object());
  for (Json& part : data) {
    if (part.is_structured()) fill_in_ranges(part, by_type);
  }
}
Json data_of(const Item& item) { return std::visit(FormData(), item.form); }

}  // namespace

std::string description_data(const Description& description, const GroupRanges& ranges) {
  Json by_type = Json::object();
  for (const auto& [group, narrowing] : ranges) {
    for (const auto& [type, range] : narrowing)
      by_type[fmt::format("{}", fmt::ptr(type))][fmt::format("group={}", group)] = data_of(range);
  }
  Json data = list_of(description.items);
  fill_in_ranges(data, by_type);
  return json_text(data, JsonStyle::ascii);
}

}  // namespace judge
