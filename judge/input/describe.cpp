#include "judge/input/describe.h"

#include <fmt/core.h>

#include "judge/support/text.h"

namespace judge::input {
namespace {

using Words = std::vector<std::string>;

std::string code(std::string_view text) { return fmt::format("`{}`", text); }

std::string listed(Words words, std::string_view last_link) {
  if (words.size() < 2) return join(words, "");
  const std::string last = words.back();
  words.pop_back();
  return fmt::format("{} {} {}", join(words, ", "), last_link, last);
}

std::string amount(const Count& count) {
  return count.chosen ? fmt::format("{} to {}", count.low.source, count.high.source) : count.low.source;
}

std::string amount(const Count& count, std::string_view noun) {
  return fmt::format("{} {}{}", amount(count), noun, amount(count) == "1" ? "" : "s");
}

std::string token(const Expression& value) {
  return value.op == Expression::Op::text ? code(value.text.text()) : value.source;
}

class Describer {
 public:
  explicit Describer(const Description& description) : description_(description) {}

  std::string run() && {
    block(description_.items, 0);
    return std::move(text_);
  }

 private:
  void bullet(size_t depth, std::string_view text) {
    text_ += fmt::format("{:{}}- {}\n", "", 2 * depth, text);
  }
  [[nodiscard]] std::string name(Slot slot) const { return code(description_.names[slot].text); }

  void block(const Block& items, size_t depth) {
    Words line;
    for (const Item& item : items) {
      if (const auto* field = item.as<Field>()) {
        line.push_back(fmt::format("{}: {}.", code(field->name), phrase(*field->type)));
        if (!field->ends_line) continue;
        if (line.size() == 1) {
          bullet(depth, (field->type->spans_lines() ? "" : "A line with ") + line.front());
        } else {
          bullet(depth, "A line with, in this order:");
          for (const std::string& value : line) bullet(depth + 1, value);
        }
        line.clear();
      } else if (const auto* repeated = item.as<Repeat>()) {
        repeat(*repeated, depth);
      } else if (const auto* one_of = item.as<OneOf>()) {
        for (const Block& branch : one_of->branches) {
          bullet(depth, &branch == one_of->branches.data() ? "Either:" : "Or:");
          block(branch, depth + 1);
        }
      } else {
        bullet(depth, fmt::format("It holds that {}.", code(item.as<Require>()->condition.source)));
      }
    }
  }

  void repeat(const Repeat& repeat, size_t depth) {
    std::string head = repeat.count   ? amount(*repeat.count, "time")
                       : repeat.until ? "Again and again, up to the line " + code(*repeat.until)
                                      : "Again and again, to the end of the input";
    if (repeat.index) head += fmt::format(", with {} counting from 1", name(*repeat.index));
    bullet(depth, head + ":");
    block(repeat.body, depth + 1);
    Words keys;
    for (const Slot slot : repeat.distinct) keys.push_back(name(slot));
    if (!keys.empty()) {
      bullet(depth, fmt::format("No two of these have the same {}{}.",
                                keys.size() > 1 ? "combination of " : "", listed(keys, "and")));
    }
    for (const auto& [cost, cap] : repeat.budgets) {
      bullet(depth,
             fmt::format("The sum of {} over all of these is at most {}.", code(cost.source), cap.source));
    }
  }

  std::string phrase(const Type& type) const {
    return std::visit([this](const auto& form) { return this->phrase_of(form); }, type.form);
  }

  static std::string phrase_of(const Number& number) {
    const std::string range = fmt::format("from {} to {}", number.low.source, number.high.source);
    if (number.decimals == 0) return "an integer " + range;
    return fmt::format("a number {} with exactly {}", range,
                       counted(static_cast<size_t>(number.decimals), "decimal"));
  }

  static std::string phrase_of(const Choice& choice) {
    if (!choice.set.empty()) return "a character from " + code(choice.set);
    Words options;
    for (const Expression& option : choice.options) options.push_back(token(option));
    return listed(options, "or");
  }

  std::string phrase_of(const Sequence& sequence) const {
    if (sequence.form != Sequence::Form::list) {
      const Choice& letters = *sequence.element->as<Choice>();
      return fmt::format("{} of {}{}", sequence.form == Sequence::Form::word ? "a string" : "text",
                         amount(sequence.size, "character"),
                         letters.set.empty() ? ", each " + phrase_of(letters) : " from " + code(letters.set));
    }
    return fmt::format("{}{}, {} {}", amount(sequence.size, sequence.distinct ? "distinct value" : "value"),
                       sequence.sorted ? " in ascending order" : "",
                       sequence.index ? fmt::format("the one at position {}", name(*sequence.index)) : "each",
                       phrase(*sequence.element));
  }

  std::string phrase_of(const Shuffle& shuffle) const {
    Words parts;
    for (const Part& part : shuffle.parts) {
      if (part.last) {
        parts.push_back(fmt::format("the integers {} to {}", part.first.source, part.last->source));
      } else {
        parts.push_back(part.count ? fmt::format("{} times {}", part.count->source, token(part.first))
                                   : "one " + token(part.first));
      }
    }
    return fmt::format("{}{}, in any order{}", shuffle.joined ? "a string of " : "", listed(parts, "and"),
                       shuffle.fill ? "; every other cell is " + phrase(*shuffle.fill) : "");
  }

  std::string phrase_of(const Grid& grid) const {
    return fmt::format("{} of {}, {} {}", amount(grid.rows, "line"),
                       amount(grid.columns, grid.joined ? "character" : "value"),
                       grid.element->as<Shuffle>() != nullptr ? "which together are" : "each",
                       phrase(*grid.element));
  }

  std::string phrase_of(const Graph& graph) const {
    std::string text = fmt::format("{} on {} vertices numbered from {}, ", graph.edges ? "a graph" : "a tree",
                                   amount(graph.vertices), graph.base);
    text += graph.edges ? amount(*graph.edges, "line") + " with an edge each" : "one edge a line";
    text += graph.directed ? ": its start and its end" : ": its two ends";
    if (graph.weight) text += ", then " + phrase(*graph.weight);
    if (!graph.edges)
      return text + (graph.directed ? fmt::format(". Edges lead away from vertex {}", graph.base) : "");
    Words traits;
    if (graph.connected)
      traits.emplace_back(graph.directed ? "is connected if directions are ignored" : "is connected");
    if (graph.acyclic) traits.emplace_back("has no cycle");
    const bool may_repeat = !graph.acyclic || graph.directed;
    if (may_repeat) {
      traits.emplace_back(graph.simple    ? "has no loops or repeated edges"
                          : graph.acyclic ? "may have repeated edges"
                                          : "may have loops and repeated edges");
    }
    return text + ". It " + listed(traits, "and");
  }

  const Description& description_;
  std::string text_;
};

}  // namespace

std::string describe(const Description& description) { return Describer(description).run(); }

}  // namespace judge::input
