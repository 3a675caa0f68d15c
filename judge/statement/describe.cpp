// Turns the description of an input into the "Input" section of a statement. Describer writes a bullet for
// each line of the input, and has a phrase_of() overload for each type of the input language.

#include "judge/statement/describe.h"

#include <fmt/core.h>
#include <algorithm>

#include "judge/core/input/tex.h"
#include "judge/core/support/text.h"

namespace judge::input {
namespace {

using Strings = std::vector<std::string>;

std::string code(std::string_view text) { return fmt::format("`{}`", text); }

// Joins the words as in "a, b and c", with `conjunction` before the last.
std::string listed(Strings words, std::string_view conjunction) {
  if (words.size() < 2) return join(words, "");
  const std::string last = words.back();
  words.pop_back();
  return fmt::format("{} {} {}", join(words, ", "), conjunction, last);
}

// Formats an expression as TeX math, or as code if it has no TeX form.
std::string in_math(std::string_view source) {
  const std::string tex = tex_of(source);
  return tex.empty() ? code(source) : "$" + tex + "$";
}

const char* loops_and_repeats(const Graph& graph) {
  if (graph.simple) return "has no loops or repeated edges";
  if (graph.acyclic) return "may have repeated edges";
  return graph.no_loops ? "may have repeated edges but no loops" : "may have loops and repeated edges";
}

class Describer {
 public:
  Describer(const Description& description, Notation notation)
      : description_(description), is_tex_(notation == Notation::tex) {}

  std::string run() && {
    block(description_.items, 0);
    return std::move(text_);
  }

 private:
  [[nodiscard]] std::string formula(std::string_view source) const {
    return is_tex_ ? in_math(source) : code(source);
  }

  [[nodiscard]] std::string value(const Expression& expression) const {
    return is_tex_ ? in_math(expression.source) : expression.source;
  }

  [[nodiscard]] std::string token(const Expression& expression) const {
    return expression.op == Expression::Op::text ? code(expression.text.text()) : value(expression);
  }

  [[nodiscard]] std::string amount(const Count& count) const {
    return count.chosen ? fmt::format("{} to {}", value(count.low), value(count.high)) : value(count.low);
  }

  [[nodiscard]] std::string amount(const Count& count, std::string_view noun) const {
    return fmt::format("{} {}{}", amount(count), noun, !count.chosen && count.low.source == "1" ? "" : "s");
  }

  void bullet(size_t depth, std::string_view text) {
    text_ += fmt::format("{:{}}- {}\n", "", 2 * depth, text);
  }
  [[nodiscard]] std::string name(Slot slot) const { return formula(description_.names[slot].text); }

  void block(const Block& items, size_t depth) {
    Strings line;
    for (const Item& item : items) {
      if (const auto* field = item.as<Field>()) {
        line.push_back(fmt::format("{}: {}.", formula(field->name), phrase(*field->type)));
        if (!field->ends_line) continue;
        if (line.size() == 1) {
          bullet(depth, (field->type->spans_lines() ? "" : "A line with ") + line.front());
        } else {
          bullet(depth, "A line with, in this order:");
          for (const std::string& field_text : line) bullet(depth + 1, field_text);
        }
        line.clear();
      } else if (const auto* repeated = item.as<Repeat>()) {
        repeat(*repeated, depth);
      } else if (const auto* one_of = item.as<OneOf>()) {
        for (const Block& branch : one_of->branches) {
          bullet(depth, &branch == one_of->branches.data() ? "Either:" : "Or:");
          block(branch, depth + 1);
        }
      } else if (const auto* let = item.as<Let>()) {
        bullet(depth,
               fmt::format("From here on, {}, which is not in the input, is {}.", name(let->slot),
                           let->value.source == "bag()" ? "an empty multiset" : formula(let->value.source)));
      } else {
        bullet(depth, fmt::format("It holds that {}.", requirement(item.as<Require>()->condition)));
      }
    }
  }

  void repeat(const Repeat& repeat, size_t depth) {
    std::string head = "Again and again, to the end of the input";
    if (repeat.count) {
      head = amount(*repeat.count, "time");
    } else if (repeat.until) {
      head = "Again and again, up to the line " + code(*repeat.until);
    }
    if (repeat.index) head += fmt::format(", with {} counting from 1", name(*repeat.index));
    bullet(depth, head + ":");
    block(repeat.body, depth + 1);
    Strings keys;
    for (const Slot slot : repeat.distinct) keys.push_back(name(slot));
    if (!keys.empty()) {
      bullet(depth, fmt::format("No two of these have the same {}{}.",
                                keys.size() > 1 ? "combination of " : "", listed(keys, "and")));
    }
    if (!repeat.condition.empty())
      bullet(depth, fmt::format("In each of these, {}.", condition(repeat.condition, "one")));
    if (repeat.layout) {
      Strings names;
      for (const Expression& number : repeat.layout->numbers) names.push_back(formula(number.source));
      bullet(depth, in_words(*repeat.layout, names) + ".");
    }
    for (const auto& [term, limit] : repeat.sum_limits) {
      bullet(depth, fmt::format("The sum of {} over all of these is at most {}.", formula(term.source),
                                value(limit)));
    }
  }

  // Gives a `require` condition, and explains the functions of a graph that it uses.
  [[nodiscard]] std::string requirement(const Expression& condition) const {
    Strings notes;
    if (condition.uses({Expression::Op::degree}))
      notes.emplace_back("`degree` counts the edges that leave a vertex");
    if (condition.uses({Expression::Op::edge}))
      notes.emplace_back("`edge` means that an edge leads from the one vertex to the other");
    if (condition.uses({Expression::Op::path}))
      notes.emplace_back("`path` means that a path leads from the one vertex to the other");
    return formula(condition.source) + (notes.empty() ? "" : ", where " + listed(notes, "and"));
  }

  // Describes a `where` condition, and explains the special names that it uses. `noun` is what to call an
  // item.
  std::string condition(const WhereCondition& where, std::string_view noun) const {
    Strings notes;
    if (where.item) notes.push_back(fmt::format("`it` is the {}", noun));
    const bool uses_prev = std::ranges::count(where.aliases, false, &Alias::is_other) > 0;
    if (uses_prev) notes.push_back(fmt::format("`prev` looks at the {} before, if there is one", noun));
    if (where.uses_other()) notes.push_back(fmt::format("`other` looks at any earlier {}", noun));
    return formula(where.source) + " holds" + (notes.empty() ? "" : ", where " + listed(notes, "and"));
  }

  // Returns a clause that states the condition on each item, or an empty string if there is no condition.
  [[nodiscard]] std::string each_item(const WhereCondition& where, std::optional<Slot> index,
                                      std::string_view noun) const {
    if (where.empty()) return "";
    return fmt::format("; for each{}, {}", index ? fmt::format(", at position {} from 1", name(*index)) : "",
                       condition(where, noun));
  }

  std::string phrase(const Type& type) const {
    return std::visit([this](const auto& form) { return this->phrase_of(form); }, type.form);
  }

  std::string phrase_of(const BigNumber& number) const {
    return fmt::format("an integer from {} to {}", value(number.low), value(number.high));
  }

  std::string phrase_of(const Compound& compound) const {
    Strings parts;
    for (size_t i = 0; i < compound.texts.size(); ++i) {
      if (!compound.texts[i].empty()) parts.push_back(code(compound.texts[i]));
      if (i < compound.parts.size()) parts.push_back(phrase(*compound.parts[i]));
    }
    return "one word, made of " + join(parts, ", then ");
  }

  std::string phrase_of(const Number& number) const {
    Strings pieces;
    for (const Number& piece : number.pieces)
      pieces.push_back(piece.low.source == piece.high.source ? value(piece.low) : phrase_of(piece));
    if (!pieces.empty()) return listed(pieces, "or");
    const std::string range = fmt::format("from {} to {}", value(number.low), value(number.high));
    if (number.width > 1)
      return fmt::format("an integer {} padded with zeros to {} digits", range, number.width);
    if (number.decimals == 0) return "an integer " + range;
    return fmt::format("a number {} with {}{}", range, number.optional_decimals == 0 ? "exactly " : "",
                       decimals_phrase(number));
  }

  std::string phrase_of(const Choice& choice) const {
    if (!choice.set.empty()) return "a character from " + code(choice.set);
    Strings options;
    for (const Expression& option : choice.options) options.push_back(token(option));
    return listed(options, "or");
  }

  std::string phrase_of(const Sequence& sequence) const {
    std::string text =
        sequence.form == Sequence::Form::list ? list_phrase(sequence) : string_phrase(sequence);
    if (!sequence.like) return text;
    return text + "; " + likeness_phrase(sequence);
  }

  std::string likeness_phrase(const Sequence& sequence) const {
    const auto& [source, changes, shuffled] = sequence.like.value();
    const std::string original = formula(source.source);
    const Type* source_type =
        source.op == Expression::Op::name ? description_.types[source.slot].get() : nullptr;
    const Sequence* copied = source_type != nullptr ? source_type->as<Sequence>() : nullptr;
    const std::string length = copied != nullptr && !copied->size.chosen ? copied->size.low.source : "";
    if (changes.source == "0")
      return fmt::format("it is a {} of {}", shuffled ? "rearrangement" : "copy", original);
    if (changes.op == Expression::Op::subtract && changes.operands[0].source == length &&
        !sequence.size.chosen && changes.operands[1].source == sequence.size.low.source)
      return fmt::format("it is a {}subsequence of {}", shuffled ? "rearranged " : "", original);
    if (!sequence.size.chosen && sequence.size.low.source == length)
      return fmt::format("it differs from {}{} in at most {} positions",
                         shuffled ? "some rearrangement of " : "", original, value(changes));
    return fmt::format("it is {}{} with at most {} items replaced, or added or removed to make up its length",
                       shuffled ? "a rearrangement of " : "", original, value(changes));
  }

  std::string string_phrase(const Sequence& sequence) const {
    const Choice& letters = *sequence.element->as<Choice>();
    std::string text = sequence.form == Sequence::Form::word ? "a string" : "text";
    if (sequence.balanced) text = "a balanced bracket sequence";
    text += " of " + amount(sequence.size, sequence.distinct ? "distinct character" : "character");
    if (sequence.sorted) text += " in ascending order";
    text += letters.set.empty() ? ", each " + phrase_of(letters) : " from " + code(letters.set);
    return text + each_item(sequence.condition, sequence.index, "character");
  }

  std::string list_phrase(const Sequence& sequence) const {
    std::string text = amount(sequence.size, sequence.distinct ? "distinct value" : "value");
    if (sequence.sorted) text += " in ascending order";
    text += sequence.index ? fmt::format(", the one at position {} ", name(*sequence.index)) : ", each ";
    return text + phrase(*sequence.element) + each_item(sequence.condition, std::nullopt, "value");
  }

  std::string phrase_of(const Shuffle& shuffle) const {
    Strings parts;
    for (const ShufflePart& part : shuffle.parts) {
      if (part.last) {
        parts.push_back(fmt::format("the integers {} to {}", value(part.first), value(*part.last)));
      } else {
        parts.push_back(part.count ? fmt::format("{} times {}", value(*part.count), token(part.first))
                                   : "one " + token(part.first));
      }
    }
    std::string text = shuffle.joined ? "a string of " : "";
    text += listed(parts, "and") + ", in any order";
    if (shuffle.fill) text += "; every other cell is " + phrase(*shuffle.fill);
    return text + each_item(shuffle.condition, shuffle.index, "value");
  }

  std::string phrase_of(const Grid& grid) const {
    std::string rules = grid.diagonal ? ", but on the diagonal " + phrase(*grid.diagonal) : "";
    if (grid.symmetric) rules += ". It is symmetric";
    const auto cell = [](const std::optional<Value>& mark, const char* corner) {
      return mark ? code(text_of(*mark)) : corner;
    };
    if (grid.wall) {
      rules +=
          fmt::format(". Steps up, down, left and right that avoid {} lead {}", code(text_of(*grid.wall)),
                      grid.connected ? "from each of the other cells to every one"
                                     : fmt::format("from {} to {}", cell(grid.from, "the first cell"),
                                                   cell(grid.to, "the last cell")));
    }
    const char* cell_noun = grid.joined ? "character" : "value";
    const char* quantifier = grid.element->as<Shuffle>() != nullptr ? "which together are" : "each";
    return fmt::format("{} of {}, {} {}{}", amount(grid.rows, "line"), amount(grid.columns, cell_noun),
                       quantifier, phrase(*grid.element), rules);
  }

  std::string phrase_of(const Graph& graph) const {
    std::string text = fmt::format("{} on {} vertices numbered from {}, ", graph.edges ? "a graph" : "a tree",
                                   amount(graph.vertices), graph.base);
    text += graph.edges ? amount(*graph.edges, "line") + " with an edge each" : "one edge a line";
    text += graph.directed ? ": its start and its end" : ": its two ends";
    if (graph.ordered) text += ", the lower first";
    for (const auto& weight : graph.weights) text += ", then " + phrase(*weight);
    if (!graph.edges)
      return text + (graph.directed ? fmt::format(". Edges lead away from vertex {}", graph.base) : "");
    Strings traits;
    if (graph.connected)
      traits.emplace_back(graph.directed ? "is connected if directions are ignored" : "is connected");
    if (graph.acyclic) traits.emplace_back("has no cycle");
    if (graph.strong) traits.emplace_back("is strongly connected");
    if (graph.bipartite) traits.emplace_back("is bipartite");
    const auto vertex = [&](const auto& end) { return end ? "vertex " + value(*end) : "every vertex"; };
    if (graph.from || graph.to)
      traits.push_back(fmt::format("has a path from {} to {}", vertex(graph.from), vertex(graph.to)));
    const bool may_repeat = !graph.acyclic || graph.directed;
    if (may_repeat) traits.emplace_back(loops_and_repeats(graph));
    return text + ". It " + listed(traits, "and");
  }

  const Description& description_;
  bool is_tex_;
  std::string text_;
};

// Returns one end of a narrowed range in TeX. An end that is just the declared minimum or maximum is left
// empty, since the statement has given it already, unless the range is a single value (`is_point`).
std::string end_in_tex(const NarrowedRange& range, const NarrowedRange::End& end, bool is_point) {
  if (end.kind == NarrowedRange::End::Kind::value) return tex_of(end.value.source);
  const bool is_low = end.kind == NarrowedRange::End::Kind::min;
  if (range.outer) return end_in_tex(*range.outer, is_low ? range.outer->low : range.outer->high, is_point);
  if (!is_point) return "";
  if (const auto* number = range.target->as<Number>())
    return tex_of((is_low ? number->low : number->high).source);
  if (const auto* sequence = range.target->as<Sequence>())
    return tex_of((is_low ? sequence->size.low : sequence->size.high).source);
  return "";
}

// Returns the TeX for the quantity that a range restricts: a length such as |s|, a value such as n, or, if
// `is_whole` is false, each item, such as a_i.
std::string subject_in_tex(const NarrowedRange& range, const std::string& name, bool is_whole) {
  if (range.target->as<Sequence>() != nullptr) return "\\lvert " + tex_of(name) + " \\rvert";
  if (is_whole) return tex_of(name);
  return (name.size() == 1 ? name : "{" + tex_of(name) + "}") + "_i";
}

// Either `low` or `high` may be empty, but not both.
std::string inequality(const std::string& low, const std::string& subject, const std::string& high) {
  if (low == high) return subject + " = " + low;
  if (high.empty()) return subject + " \\ge " + low;
  if (low.empty()) return subject + " \\le " + high;
  return low + " \\le " + subject + " \\le " + high;
}

// Describes one range of a narrowing. Returns an empty string if the range adds nothing to the declared
// bounds.
std::string range_in_words(const Description& description, const NarrowedRange& range) {
  const std::string name = range.source.substr(0, range.source.find(':'));
  const Type* named = description.types
                          .at(static_cast<size_t>(std::ranges::find(description.names, name, &Name::text) -
                                                  description.names.begin()))
                          .get();
  const bool is_whole = named == nullptr || named->is_scalar() || named == range.target;
  const std::string_view ends = trim(std::string_view(range.source).substr(name.size() + 1));
  const bool is_point = !contains(ends, "..");
  if (range.target->as<Choice>() != nullptr) {
    const std::string subject = (is_whole ? "" : "all of ") + in_math(name);
    return subject + (is_point ? " is " : " is within ") + code(ends);
  }
  const std::string low = end_in_tex(range, range.low, is_point);
  const std::string high = end_in_tex(range, range.high, is_point);
  if (low.empty() && high.empty()) return is_point ? code(range.source) : "";
  if (named != nullptr && named->as<Graph>() != nullptr)
    return "$" + inequality(low, "w", high) + "$ for each weight $w$ of " + in_math(name);
  return "$" + inequality(low, subject_in_tex(range, name, is_whole), high) + "$";
}

}  // namespace

std::string describe(const Description& description, Notation notation) {
  return Describer(description, notation).run();
}

std::string describe(const Description& description, const Narrowing& narrowing) {
  std::map<std::pair<int, int>, std::string> by_place;
  for (const auto& [type, range] : narrowing)
    by_place[{range.where.line, range.where.column}] = range_in_words(description, range);
  Strings ranges;
  for (const auto& entry : by_place) {
    if (!entry.second.empty()) ranges.push_back(entry.second);
  }
  return join(ranges, ", ");
}

}  // namespace judge::input
