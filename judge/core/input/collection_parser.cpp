// The part of TypeParser that parses strings, lists, shuffles, grids and graphs.

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/input/type_parser.h"

namespace judge::input {
namespace {

bool is_one_character(const Expression& expression) {
  return expression.op == Expression::Op::text && expression.text.text().size() == 1;
}

bool can_fill_grid(const Type& fill) {
  const auto* number = fill.as<Number>();
  return number != nullptr ? number->decimals == 0 && number->width <= 1 : fill.is_scalar();
}

// Returns whether a grid with this element type can have a cell with this value. In doubt it returns true.
bool may_hold(const Type& type, const Value& value) {
  const auto may_be = [&](const Expression& option) {
    return !option.is_constant() || evaluate(option, {}) == value;
  };
  if (const auto* choice = type.as<Choice>()) return std::ranges::any_of(choice->options, may_be);
  const auto* shuffle = type.as<Shuffle>();
  if (shuffle == nullptr) return value.is_number();
  return may_hold(*shuffle->fill, value) || std::ranges::any_of(shuffle->parts, [&](const ShufflePart& part) {
           return part.last || may_be(part.first);
         });
}

}  // namespace

void check_pairwise_size(const Count& size, const Scope& scope, const Location& where) {
  const Int128 max_size =
      size.high.op == Expression::Op::name ? scope.upper_bound_of(size.high.slot) : size.high.number;
  if (max_size > kMaxPairwiseItems) {
    throw UserError(where,
                    fmt::format("a condition on every pair allows at most {} items, but {} can be larger; "
                                "use prev(...), 'distinct' or a 'layout'",
                                kMaxPairwiseItems, size.high.source));
  }
}

bool TypeParser::is_characters(const Type& type) {
  if (const auto* shuffle = type.as<Shuffle>()) {
    return (!shuffle->fill || is_characters(*shuffle->fill)) &&
           std::ranges::all_of(shuffle->parts,
                               [](const ShufflePart& part) { return is_one_character(part.first); });
  }
  const auto* choice = type.as<Choice>();
  return choice != nullptr && std::ranges::all_of(choice->options, is_one_character);
}

std::optional<Slot> TypeParser::declare_index() {
  int depth = 0;
  for (size_t ahead = 0; depth >= 0 && tokens_.peek(ahead).kind != Token::Kind::end; ++ahead) {
    if (tokens_.at("(", ahead)) ++depth;
    if (tokens_.at(")", ahead)) --depth;
    if (depth == 0 && tokens_.at("index", ahead) && tokens_.at("=", ahead + 1)) {
      const Token& name = tokens_.peek(ahead + 2);
      return scope_.declare(name.text, {}, tokens_.where(name));
    }
  }
  return std::nullopt;
}

WhereCondition TypeParser::where(StaticType item, const Count* size) {
  const Location start = tokens_.where(tokens_.peek());
  WhereCondition result = parse_where(tokens_, scope_, item);
  if (result.uses_other() && size != nullptr) check_pairwise_size(*size, scope_, start);
  return result;
}

Expression TypeParser::likeness_source(const Type& element) {
  Expression source = expression();
  const StaticType given = source.static_type;
  const StaticType item = element.static_type();
  if (given.depth != item.depth + 1 || given.bag || given.graph || given.text != item.text ||
      given.decimals != item.decimals || source.op == Expression::Op::copies)
    throw UserError(source.where, fmt::format("{} is not a list or string with items like {}", source.source,
                                              element.source));
  return source;
}

void TypeParser::sequence_options(Sequence& sequence, Names flags) {
  flags.emplace_back("shuffled");
  while (tokens_.accept(",")) {
    const Token& token = tokens_.peek();
    const std::string name = option(flags, {"index", "where", "like", "changes"});
    // The name after `index=` is only skipped here, since declare_index() has already declared it.
    if (name == "index") tokens_.next();
    if (name == "where") sequence.condition = where(sequence.element->static_type(), &sequence.size);
    sequence.distinct |= name == "distinct";
    sequence.sorted |= name == "sorted";
    sequence.balanced |= name == "balanced";
    if (name == "like")
      sequence.like = {likeness_source(*sequence.element), constant(0, tokens_.where(token))};
    if ((name == "changes" || name == "shuffled") && !sequence.like)
      tokens_.fail(token, fmt::format("'{}' must follow like=, which names what is copied", name));
    if (name == "changes") sequence.like->changes = as_number(expression());
    if (name == "shuffled") sequence.like->shuffled = true;
    const bool has_rule =
        sequence.distinct || sequence.sorted || sequence.index || !sequence.condition.empty();
    if (sequence.like && (has_rule || sequence.balanced))
      tokens_.fail(token, "like= can be combined only with changes= and shuffled");
    if (!sequence.balanced) continue;
    if (sequence.element->as<Choice>()->options.size() % 2 != 0)
      tokens_.fail(token, R"x(a balanced string is made of pairs of brackets, such as "()" or "()[]")x");
    if (has_rule) tokens_.fail(token, "a balanced string takes no other option");
  }
}

TypeParser::Form TypeParser::text(Sequence::Form form) {
  Sequence result{.form = form, .size = count()};
  expect(",");
  const Scope outer = scope_;
  result.index = declare_index();
  const bool typed = tokens_.peek().kind == Token::Kind::name;
  result.element = shared(typed ? type() : characters(form));
  if (result.element->as<Choice>() == nullptr || !is_characters(*result.element))
    reject(*result.element, "is not a set of characters");
  sequence_options(result, {"balanced", "distinct", "sorted"});
  scope_ = outer;
  return result;
}

// Parses the arguments of `string`: a size and a set of characters, or a shuffle of single characters.
TypeParser::Form TypeParser::word() {
  const bool is_shuffle = (tokens_.at("shuffle") || tokens_.at("perm")) && tokens_.at("(", 1);
  if (!is_shuffle) return text(Sequence::Form::word);
  const Type inner = type();
  Shuffle result = std::get<Shuffle>(inner.form);
  const auto is_digit_value = [](const Expression& e) {
    return e.op == Expression::Op::number && e.number >= 0 && e.number <= 9;
  };
  for (const ShufflePart& part : result.parts) {
    if (!is_one_character(part.first) &&
        !(is_digit_value(part.first) && is_digit_value(part.last.value_or(part.first)))) {
      reject(inner, "must hold single characters to make a string");
    }
  }
  result.joined = true;
  return result;
}

TypeParser::Form TypeParser::list() {
  Sequence result{.size = count()};
  expect(",");
  const Scope outer = scope_;
  result.index = declare_index();
  result.element = shared(type());
  if (!result.element->is_word())
    reject(*result.element, "cannot be an item of a list; use repeat for many lines");
  sequence_options(result, {"distinct", "sorted"});
  scope_ = outer;
  return result;
}

void TypeParser::add_part(Shuffle& shuffle) {
  Expression first = expression();
  if (first.op == Expression::Op::copies) {
    shuffle.parts.push_back({.first = as_token(first.operands[1]), .count = first.operands[0]});
    check_size(first.operands[0]);
  } else if (tokens_.accept("..")) {
    shuffle.parts.push_back({.first = as_number(std::move(first)), .last = as_number(expression())});
  } else {
    shuffle.parts.push_back({as_token(std::move(first))});
  }
}

void TypeParser::shuffle_option(Shuffle& shuffle) {
  const Scope outer = scope_;
  // Each option starts from the outer scope, so an index that is already declared has to be made visible
  // again.
  if (!shuffle.index && !tokens_.at("fill")) shuffle.index = declare_index();
  if (shuffle.index) scope_ = scope_.up_to(*shuffle.index);
  const std::string name = option({}, {"fill", "index", "where"});
  if (name == "index") tokens_.next();
  if (name == "where") shuffle.condition = where({.text = Type{shuffle}.static_type().text}, nullptr);
  if (name == "fill") shuffle.fill = shared(type());
  if (shuffle.fill && !can_fill_grid(*shuffle.fill))
    reject(*shuffle.fill, "cannot fill a grid: use char, choice, const or int");
  scope_ = outer;
}

TypeParser::Form TypeParser::shuffle() {
  Shuffle result;
  do {
    if (tokens_.at("=", 1)) {
      shuffle_option(result);
    } else {
      add_part(result);
    }
  } while (tokens_.accept(","));
  return result;
}

// Parses `perm(n)`, which is short for `shuffle(1..n)`.
TypeParser::Form TypeParser::permutation() {
  const Expression size = as_number(expression());
  check_size(size);
  Shuffle result{.parts = {{.first = constant(1, size.where), .last = size}}};
  while (tokens_.accept(",")) shuffle_option(result);
  return result;
}

void TypeParser::grid_option(Grid& grid) {
  const Token& token = tokens_.peek();
  const std::string name = option({"symmetric", "connected"}, {"diagonal", "wall", "from", "to"});
  grid.symmetric |= name == "symmetric";
  grid.connected |= name == "connected";
  if (name == "wall") grid.wall = constant_token();
  if (name == "from") grid.from = constant_token();
  if (name == "to") grid.to = constant_token();
  if (name == "diagonal") {
    const Token& first = tokens_.peek();
    Type diagonal = at_type() ? type() : Type{fixed(), tokens_.source_from(first), tokens_.where(first)};
    if (!diagonal.is_scalar() || (grid.joined && !is_characters(diagonal)))
      reject(diagonal, grid.joined ? "is not a character in quotes, as the other cells are"
                                   : "cannot be on the diagonal");
    grid.diagonal = shared(std::move(diagonal));
  }
  if ((grid.symmetric || grid.diagonal) && (!grid.element->is_scalar() || grid.wall))
    tokens_.fail(token, "'symmetric' and 'diagonal' are for a grid of numbers or characters, without walls");
  if (grid.symmetric && (grid.rows.chosen || grid.rows.low.source != grid.columns.low.source))
    tokens_.fail(token, "a symmetric grid has one size for its rows and columns, as in grid(n, n, ...)");
}

TypeParser::Form TypeParser::grid() {
  Grid result{.rows = count()};
  expect(",");
  result.columns = count();
  expect(",");
  const bool lists_characters = tokens_.peek().kind == Token::Kind::text;
  result.element =
      shared(lists_characters ? characters(Sequence::Form::word) : type(Placement::grid_element));
  const auto* shuffled = result.element->as<Shuffle>();
  const bool can_be_cell =
      shuffled != nullptr ? !shuffled->joined && shuffled->condition.empty() : result.element->is_word();
  if (!can_be_cell) reject(*result.element, "cannot be a cell of a grid");
  result.joined = is_characters(*result.element);
  while (tokens_.accept(",")) grid_option(result);
  if ((result.connected || result.from || result.to) && !result.wall)
    tokens_.fail(tokens_.peek(), R"(this grid has no wall for its paths to avoid; add one, as in wall="#")");
  const bool can_have_walls = shuffled != nullptr ? shuffled->fill != nullptr : result.element->is_scalar();
  if (result.wall && !can_have_walls)
    reject(*result.element, "cannot have walls: use char, choice or int, or a shuffle with fill=");
  for (const std::optional<Value>* cell : {&result.wall, &result.from, &result.to}) {
    if (*cell && !may_hold(*result.element, **cell))
      reject(*result.element,
             fmt::format("has no cell {0}{1}{0}", (*cell)->is_token() ? "\"" : "", text_of(**cell)));
  }
  return result;
}

TypeParser::Form TypeParser::with_graph_options(Graph result) {
  while (tokens_.accept(",")) {
    const Token& token = tokens_.peek();
    const std::string name =
        option({"connected", "simple", "directed", "acyclic", "no_loops", "ordered", "bipartite", "strong"},
               {"base", "weight", "from", "to"});
    result.connected |= name == "connected";
    result.simple |= name == "simple";
    // Some flags imply others. For example, directed edges that all lead to a higher vertex cannot form a
    // cycle.
    result.directed |= name == "directed" || name == "strong";
    result.ordered |= name == "ordered";
    result.acyclic |= name == "acyclic" || (result.ordered && result.directed);
    result.no_loops |= name == "no_loops" || name == "ordered" || name == "bipartite";
    result.bipartite |= name == "bipartite";
    result.strong |= name == "strong";
    if (name == "base") result.base = constant_between(0, 1);
    if (name == "weight") result.weights = weights();
    if (name == "from") result.from = as_number(expression());
    if (name == "to") result.to = as_number(expression());
    if (result.strong && result.acyclic) tokens_.fail(token, "a strongly connected graph has cycles");
    if (result.bipartite && result.directed) tokens_.fail(token, "only an undirected graph can be bipartite");
    if (!result.edges && (result.from || result.to))
      tokens_.fail(token, "from= and to= are for a graph; write graph(n, n - 1, directed, ...)");
  }
  for (const std::optional<Expression>& end : {result.from, result.to}) {
    if (end && end->op == Expression::Op::number && end->number < result.base)
      throw UserError(end->where,
                      fmt::format("there is no vertex {}; they start at {}{}", end->source, result.base,
                                  result.base == 1 ? ", unless you add base=0" : ""));
  }
  return result;
}

std::vector<std::shared_ptr<const Type>> TypeParser::weights() {
  std::vector<std::shared_ptr<const Type>> all;
  const bool several = tokens_.accept("[");
  do {
    all.push_back(shared(type()));
    if (!all.back()->is_scalar()) reject(*all.back(), "cannot be a weight");
  } while (several && tokens_.accept(","));
  if (several) expect("]");
  return all;
}

TypeParser::Form TypeParser::tree() {
  return with_graph_options({.vertices = count(), .connected = true, .simple = true, .acyclic = true});
}

TypeParser::Form TypeParser::graph() {
  Graph result{.vertices = count()};
  expect(",");
  result.edges = count();
  return with_graph_options(std::move(result));
}

}  // namespace judge::input
