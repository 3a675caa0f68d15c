#include "judge/core/input/description.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "judge/core/input/type_parser.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/pack.h"
#include "judge/core/support/text.h"

namespace judge::input {
namespace {

// Returns whether the item has any text in the input, which `require` and `let` do not.
bool takes_a_line(const Item& item) { return item.as<Require>() == nullptr && item.as<Let>() == nullptr; }

bool takes_rest_of_line(const Type& type) {
  const auto* sequence = type.as<Sequence>();
  return sequence != nullptr && (sequence->form == Sequence::Form::line ||
                                 (sequence->form == Sequence::Form::list && sequence->size.chosen));
}

// Returns whether the options are certain to be written differently from each other.
bool has_distinct_options(const Choice& choice) {
  std::set<std::string> texts;
  return choice.options.size() == 1 || std::ranges::all_of(choice.options, [&](const Expression& option) {
           return option.is_constant() && texts.insert(text_of(evaluate(option, {}))).second;
         });
}

// Returns whether a generated value of this type is certain to pass the reader. In doubt it returns false,
// which only costs the generator a check.
bool reads_back(const Type& type) {
  if (const auto* choice = type.as<Choice>()) return has_distinct_options(*choice);
  if (const auto* list = type.as<Sequence>()) {
    if (list->form == Sequence::Form::line || list->like || !list->element->is_scalar() ||
        !reads_back(*list->element))
      return false;
    if (list->element->as<Number>() != nullptr) return true;
    // Choices that are drawn one by one are sorted by their position among the options, not by their text.
    return !list->index && (!list->sorted || list->condition.aliases.empty());
  }
  if (const auto* shuffle = type.as<Shuffle>()) return !shuffle->fill;
  if (const auto* grid = type.as<Grid>())
    return !grid->rows.chosen && !grid->diagonal && grid->element->is_scalar() && reads_back(*grid->element);
  if (const auto* graph = type.as<Graph>()) {
    return !graph->vertices.chosen && !(graph->edges && graph->edges->chosen) &&
           std::ranges::all_of(graph->weights, [](const auto& weight) { return reads_back(*weight); });
  }
  return type.as<Compound>() == nullptr;
}

// Turns an Outline into a Description. Along the way it notes which names are used in sizes and in upper
// bounds, to fill in Description::is_size, is_bound and is_scaled.
class Compiler {
 public:
  Description run(const Outline& outline) && {
    Scope scope(description_.names);
    description_.items = block(outline, scope);
    description_.types.resize(description_.names.size());
    description_.is_size.resize(description_.names.size());
    description_.is_bound.resize(description_.names.size());
    // The upper bound of a size is a size too. Bounds only use earlier slots, so one backward pass finds them
    // all.
    for (Slot slot = description_.names.size(); slot-- > 0;) {
      const Type* type = description_.types[slot].get();
      for (Slots* slots : {&sizes_, &bounds_}) {
        if (slots->contains(slot)) slots->merge(sources_[slot]);
      }
      description_.is_size[slot] = sizes_.contains(slot) && type != nullptr && type->as<Number>() != nullptr;
      description_.is_bound[slot] = description_.is_size[slot] || bounds_.contains(slot);
      if (description_.is_size[slot]) type->as<Number>()->high.add_slots_to(sizes_);
    }
    description_.is_scaled = description_.is_size;
    for (const Item& item : description_.items) {
      const Field* field = item.as<Field>();
      if (field != nullptr && description_.is_bound[field->slot] && field->type->as<Number>() != nullptr)
        description_.is_scaled[field->slot] = true;
    }
    return std::move(description_);
  }

 private:
  Block block(const Outline& outline, Scope& scope) {
    Block items;
    for (const OutlineItem& item : outline) {
      switch (item.kind) {
        case OutlineItem::Kind::line: add_line(item, scope, items); break;
        case OutlineItem::Kind::repeat: items.push_back({repeat(item, scope), item.where}); break;
        case OutlineItem::Kind::one_of: items.push_back({one_of(item, scope), item.where}); break;
        case OutlineItem::Kind::let: items.push_back({let(item.argument, scope), item.where}); break;
        case OutlineItem::Kind::require:
          items.push_back({Require{parse_number(item.argument, scope)}, item.where});
          for (const Expression* part : items.back().as<Require>()->condition.conjuncts())
            build_path_in(*part, items);
          break;
      }
    }
    return items;
  }

  // A condition such as `path(g, 1, n)`, whose vertices are known before the graph, says the same as the
  // graph's options `from=` and `to=`. It is copied to those, with which the generator builds the path
  // instead of hoping for one.
  void build_path_in(const Expression& condition, Block& items) {
    if (condition.op != Expression::Op::path || condition.operands[0].op != Expression::Op::name) return;
    Slots used;
    for (const Expression& vertex : std::span(condition.operands).subspan(1)) vertex.add_slots_to(used);
    const Slot slot = condition.operands[0].slot;
    const auto is_variable = [&](Slot each) { return std::ranges::count(description_.variables, each) > 0; };
    if ((!used.empty() && *used.rbegin() >= slot) || std::ranges::any_of(used, is_variable)) return;
    for (Item& item : items) {
      auto* field = std::get_if<Field>(&item.form);
      if (field == nullptr || field->slot != slot) continue;
      Type type = *field->type;
      auto& graph = std::get<Graph>(type.form);
      if (!graph.edges || graph.from || graph.to) return;
      graph.from = condition.operands[1];
      graph.to = condition.operands[2];
      description_.types[slot] = field->type = std::make_shared<const Type>(std::move(type));
    }
  }

  void add_line(const OutlineItem& line, Scope& scope, Block& items) {
    if (line.pairs.empty()) throw UserError(line.where, "a line needs at least one 'name: type'");
    // The index in `items` of the field that takes all the words which the later fields leave.
    std::optional<size_t> open_ended;
    for (const auto& [name, snippet] : line.pairs) {
      auto type = std::make_shared<const Type>(parse_type(snippet, scope));
      const bool last = &snippet == &line.pairs.back().second;
      if (type->spans_lines() && line.pairs.size() > 1) {
        throw UserError(type->where, type->source + " spans lines, so it must be an item of its own");
      }
      if (open_ended) {
        Field& open = std::get<Field>(items[*open_ended].form);
        if (!type->is_word())
          throw UserError(
              type->where,
              fmt::format("only single words can follow {} on its line, as its length is not stated",
                          open.type->source));
        ++open.words_after;
        // A string may be empty, and would then be taken from the open-ended field.
        description_.is_unambiguous &= type->is_scalar();
      }
      if (takes_rest_of_line(*type)) open_ended = items.size();
      const Slot slot = scope.declare(name.text, type->static_type(), name.where);
      description_.types.resize(slot + 1);
      description_.types[slot] = type;
      if (const auto* number = type->as<Number>()) description_.names[slot].upper_bound = number->high.number;
      description_.is_unambiguous &= reads_back(*type);
      note_sizes(*type);
      items.push_back({Field{name.text, slot, std::move(type), last}, name.where});
    }
  }

  // Compiles `name = value`. The first assignment declares the variable and fixes its static type.
  Let let(const Snippet& assignment, Scope& scope) {
    Tokens tokens(assignment);
    const Token& name = tokens.next();
    tokens.expect("=");
    Expression value = parse_expression(tokens, scope);
    tokens.expect_end();
    if (value.op == Expression::Op::copies)
      throw UserError(value.where, value.source + " can only be used in a shuffle");
    const std::optional<Slot> existing = scope.lookup(name.text);
    if (!existing) {
      const Slot slot = scope.declare(name.text, value.static_type, tokens.where(name));
      value.add_slots_to(sources_[slot]);
      return {description_.variables.emplace_back(slot), std::move(value)};
    }
    if (std::ranges::count(description_.variables, *existing) == 0)
      tokens.fail(name, fmt::format("'{}' is a part of the input, so 'let' cannot change it", name.text));
    const StaticType declared = scope.static_type_of(*existing);
    if (declared.is_number()) value = as_number(std::move(value), declared.decimals);
    const StaticType assigned = value.static_type;
    if (declared.text != assigned.text || declared.depth != assigned.depth || declared.bag != assigned.bag ||
        declared.graph != assigned.graph || declared.directed != assigned.directed ||
        (assigned.big && !declared.big))
      throw UserError(value.where,
                      fmt::format("{} is a different kind of value from the one that '{}' first had",
                                  value.source, name.text));
    return {*existing, std::move(value)};
  }

  // Compiles a repeat. It takes the scope by value, so that the body's names are not visible after the
  // repeat.
  Repeat repeat(const OutlineItem& item, Scope scope) {
    Repeat result;
    if (trim(item.argument.text) != "eof") note_size(result.count.emplace(parse_count(item.argument, scope)));
    if (item.until) {
      result.until = trim(item.until->text);
      if (result.count) throw UserError(item.until->where, "'until' can only be used with 'repeat: eof'");
      if (contains(*result.until, "\n")) throw UserError(item.until->where, "'until' must be one line");
    }
    const Scope outer = scope;
    if (item.index) result.index = scope.declare(item.index->text, {}, item.index->where);
    const Slot first_body_slot = description_.names.size();
    result.body = block(item.bodies.at(0), scope);
    if (!std::ranges::any_of(result.body, takes_a_line))
      throw UserError(item.where, "'each' needs at least one line");

    for (const Snippet& name : item.distinct) {
      result.distinct.push_back(scope.find(name.text, name.where));
      if (result.distinct.back() < first_body_slot) {
        throw UserError(name.where, fmt::format("'{}' is not read inside this repeat", name.text));
      }
    }
    std::ranges::sort(result.distinct);
    result.distinct.erase(std::unique(result.distinct.begin(), result.distinct.end()), result.distinct.end());
    for (const auto& [term, limit] : item.pairs) {
      result.sum_limits.push_back({parse_number(term, scope), parse_number(limit, outer)});
    }
    if (item.condition) {
      Tokens tokens(*item.condition);
      result.condition = parse_where(tokens, scope, std::nullopt);
      tokens.expect_end();
      if (result.condition.uses_other() && result.count)
        check_pairwise_size(*result.count, scope, item.condition->where);
    }
    if (item.layout) result.layout = layout(*item.layout, result, scope, first_body_slot);
    description_.is_unambiguous &= result.count && !result.count->chosen;
    return result;
  }

  Layout layout(const Snippet& snippet, const Repeat& repeat, const Scope& scope, Slot first_body_slot) {
    Layout result = parse_layout(snippet, scope, first_body_slot);
    description_.types.resize(description_.names.size());
    for (const Slot slot : result.slots) {
      const Type* type = description_.types[slot].get();
      if (type == nullptr || type->as<Number>() == nullptr)
        throw UserError(snippet.where,
                        fmt::format("'{}' is not an int or a real", description_.names[slot].text));
    }
    if (result.kind == Layout::Kind::no_three_collinear && repeat.count)
      check_pairwise_size(*repeat.count, scope, snippet.where);
    return result;
  }

  OneOf one_of(const OutlineItem& item, const Scope& outer) {
    if (item.bodies.empty()) throw UserError(item.where, "one_of needs at least one alternative");
    OneOf result;
    for (const Outline& outline : item.bodies) {
      Scope scope = outer;
      const Block& branch = result.branches.emplace_back(block(outline, scope));
      const Field* first = branch.empty() ? nullptr : branch.front().as<Field>();
      const Choice* leading_choice = first == nullptr ? nullptr : first->type->as<Choice>();
      const Location& where = branch.empty() ? item.where : branch.front().where;
      if (leading_choice == nullptr || leading_choice->options.size() != 1 ||
          !leading_choice->options[0].is_constant()) {
        throw UserError(where, "each alternative of one_of must start with a const(...) that tells it apart");
      }
      const std::string keyword = text_of(evaluate(leading_choice->options[0], {}));
      if (std::ranges::count(result.keywords, keyword) > 0) {
        throw UserError(where, fmt::format("two alternatives of one_of start with '{}'", keyword));
      }
      result.keywords.push_back(keyword);
    }
    return result;
  }

  // Notes that the names in the count's upper bound are sizes.
  void note_size(const Count& count) { count.high.add_slots_to(sizes_); }

  // Notes which names the type uses as sizes, and which as upper bounds of numbers.
  void note_sizes(const Type& type) {
    if (const auto* number = type.as<Number>()) {
      number->high.add_slots_to(bounds_);
    } else if (const auto* sequence = type.as<Sequence>()) {
      note_size(sequence->size);
      note_sizes(*sequence->element);
    } else if (const auto* grid = type.as<Grid>()) {
      note_size(grid->rows);
      note_size(grid->columns);
      note_sizes(*grid->element);
    } else if (const auto* graph = type.as<Graph>()) {
      note_size(graph->vertices);
      if (graph->edges) note_size(*graph->edges);
    } else if (const auto* compound = type.as<Compound>()) {
      for (const auto& part : compound->parts) note_sizes(*part);
    } else if (const auto* shuffle = type.as<Shuffle>()) {
      for (const ShufflePart& part : shuffle->parts) {
        if (part.last) part.last->add_slots_to(sizes_);
        if (part.count) part.count->add_slots_to(sizes_);
      }
    }
  }

  Description description_;
  // The slots that are used in a size.
  Slots sizes_;
  // The slots that are used in the upper bound of a number.
  Slots bounds_;
  // For each variable, the slots that its first value is computed from. If the variable is used as a size or
  // a bound, then so are these slots.
  std::map<Slot, Slots> sources_;
};

// Serialises the text of an outline, without locations, as the input to Description::key.
void pack_outline(const Outline& outline, Packer& packer) {
  packer(outline.size());
  for (const OutlineItem& item : outline) {
    packer(item.kind, item.argument.text, item.pairs.size(), item.bodies.size(), item.distinct.size());
    for (const auto& [name, value] : item.pairs) packer(name.text, value.text);
    for (const Outline& body : item.bodies) pack_outline(body, packer);
    for (const Snippet& name : item.distinct) packer(name.text);
    for (const auto* word : {&item.index, &item.until})
      packer(word->has_value(), word->value_or(Snippet()).text);
    if (item.condition || item.layout)
      packer(item.condition.value_or(Snippet()).text, item.layout.value_or(Snippet()).text);
  }
}

}  // namespace

bool is_assignment(std::string_view text) {
  const size_t sign = text.find('=');
  return sign != std::string_view::npos && is_identifier(trim(text.substr(0, sign)));
}

Description compile(const Outline& outline) {
  Description description = Compiler().run(outline);
  Packer packer;
  pack_outline(outline, packer);
  description.key = hash_of({packer.bytes()});
  return description;
}

}  // namespace judge::input
