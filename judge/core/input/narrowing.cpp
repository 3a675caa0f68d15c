#include "judge/core/input/narrowing.h"

#include <fmt/core.h>

#include <set>

#include "judge/core/input/big.h"
#include "judge/core/input/parsers.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::input {
namespace {

using End = NarrowedRange::End;

// Returns the type that a range on a value of this type applies to, or null if there is none. For a list,
// grid or graph that is the element or the first weight. For a string it is the string itself if its length
// is chosen, and otherwise its characters.
const Type* target_in(const Type& type) {
  if (type.is_scalar() || type.as<BigNumber>() != nullptr) return &type;
  if (type.as<Compound>() != nullptr) return nullptr;
  if (const auto* sequence = type.as<Sequence>()) {
    if (sequence->form == Sequence::Form::list) return target_in(*sequence->element);
    return sequence->size.chosen ? &type : sequence->element.get();
  }
  if (const auto* grid = type.as<Grid>()) return target_in(*grid->element);
  if (const auto* graph = type.as<Graph>())
    return graph->weights.empty() ? nullptr : graph->weights.front().get();
  return type.as<Shuffle>()->fill.get();
}

End parse_end(Tokens& tokens, const Scope& scope, int decimals) {
  if (!tokens.at("(", 1)) {
    if (tokens.accept("min")) return {End::Kind::min};
    if (tokens.accept("max")) return {End::Kind::max};
  }
  return {End::Kind::value, as_number(parse_expression(tokens, scope), decimals)};
}

// Returns the end of a range that names an option of a choice by its text, or is `min` or `max`.
End option_end(const Choice& choice, std::string_view wanted, const Location& where) {
  std::vector<std::string> texts;
  for (const Expression& option : choice.options) {
    texts.push_back(option.is_constant() ? text_of(evaluate(option, {})) : option.source);
    if (texts.back() == wanted || option.source == wanted) {
      return {End::Kind::value, constant(static_cast<int64_t>(texts.size()) - 1, where)};
    }
  }
  if (wanted == "min" || wanted == "max") return {wanted == "min" ? End::Kind::min : End::Kind::max};
  throw UserError(where, fmt::format("{} is not among the declared values; {}", quote(wanted),
                                     suggestion(wanted, texts)));
}

void parse_range(const Snippet& range, const Scope& scope, NarrowedRange& narrowed) {
  if (const auto* choice = narrowed.target->as<Choice>()) {
    const std::string_view text = range.text;
    const size_t dots = text.find("..", 1);
    narrowed.low = option_end(*choice, trim(text.substr(0, dots)), range.where);
    narrowed.high = dots == std::string_view::npos
                        ? narrowed.low
                        : option_end(*choice, trim(text.substr(dots + 2)), range.where);
    return;
  }
  Tokens tokens(range);
  const int decimals = narrowed.target->static_type().decimals;
  narrowed.low = parse_end(tokens, scope, decimals);
  narrowed.high = tokens.accept("..") ? parse_end(tokens, scope, decimals) : narrowed.low;
  tokens.expect_end();
}

// Throws UserError if the range is certain to leave no value. Bounds that depend on other names are only
// checked when an input is generated or read.
void check_not_empty(const NarrowedRange& narrowed) {
  const auto fixed = [](const Expression& end, int64_t otherwise) {
    return end.is_constant() ? evaluate_number(end, {}) : otherwise;
  };
  Bounds declared = kAnyNumber;
  if (const auto* number = narrowed.target->as<Number>()) {
    declared = {fixed(number->low, INT64_MIN), fixed(number->high, INT64_MAX)};
  } else if (const auto* sequence = narrowed.target->as<Sequence>()) {
    declared = {fixed(sequence->size.low, 0), fixed(sequence->size.high, INT64_MAX)};
  }
  const auto* big = narrowed.target->as<BigNumber>();
  const auto is_empty = [&] {
    if (big == nullptr) return narrowed.apply(declared, {}).empty();
    if (!big->low.is_constant() || !big->high.is_constant()) return false;
    const auto [low, high] = big_bounds(*narrowed.target, &narrowed, {});
    return low > high;
  };
  const auto is_fixed = [](const NarrowedRange& range) {
    return range.low.value.is_constant() && range.high.value.is_constant();
  };
  if (is_fixed(narrowed) && (!narrowed.outer || is_fixed(*narrowed.outer)) && is_empty()) {
    throw UserError(narrowed.where,
                    fmt::format("'{}' leaves no value of {}", narrowed.source,
                                narrowed.outer ? quote(narrowed.outer->source) : narrowed.target->source));
  }
}

}  // namespace

Bounds NarrowedRange::apply(Bounds declared, const Environment& environment) const {
  if (outer) declared = outer->apply(declared, environment);
  const auto position = [&](const End& end) {
    if (end.kind == End::Kind::value) return evaluate_number(end.value, environment);
    return end.kind == End::Kind::min ? declared.low : declared.high;
  };
  return declared.intersect({position(low), position(high)});
}

std::pair<Value, Value> big_bounds(const Type& type, const NarrowedRange* narrowed,
                                   const Environment& environment) {
  if (narrowed == nullptr)
    return {evaluate_exactly(type.as<BigNumber>()->low, environment),
            evaluate_exactly(type.as<BigNumber>()->high, environment)};
  Value low;
  Value high;
  std::tie(low, high) = big_bounds(type, narrowed->outer.get(), environment);
  const auto position = [&](const End& end) {
    if (end.kind == End::Kind::value) return evaluate_exactly(end.value, environment);
    return end.kind == End::Kind::min ? low : high;
  };
  return {std::max(low, position(narrowed->low)), std::min(high, position(narrowed->high))};
}

Narrowing narrow(const Description& description, const std::vector<std::pair<Snippet, Snippet>>& ranges) {
  Narrowing narrowing;
  std::vector<Name> names = description.names;
  for (const auto& [name, range] : ranges) {
    std::vector<std::string> field_names;
    bool found = false;
    // Sibling blocks may each declare the same name, and the range then applies to all of them.
    for (Slot slot = 0; slot < names.size(); ++slot) {
      const Type* type = description.types[slot].get();
      if (type != nullptr) field_names.push_back(names[slot].text);
      if (type == nullptr || names[slot].text != name.text) continue;
      NarrowedRange narrowed{
          .target = target_in(*type), .source = name.text + ": " + range.text, .where = range.where};
      if (narrowed.target == nullptr) {
        throw UserError(name.where, type->source + " has no bounds to narrow; narrow the names that it uses");
      }
      parse_range(range, Scope(names, names[slot].previous), narrowed);
      check_not_empty(narrowed);
      narrowing[narrowed.target] = narrowed;
      found = true;
    }
    if (!found) {
      throw UserError(name.where, fmt::format("the input has no value {}; {}", quote(name.text),
                                              suggestion(name.text, field_names)));
    }
  }
  return narrowing;
}

Narrowing nested(const Narrowing& outer, const Narrowing& inner) {
  Narrowing both = outer;
  for (const auto& [type, range] : inner) {
    NarrowedRange combined = range;
    if (outer.contains(type)) combined.outer = std::make_shared<const NarrowedRange>(outer.at(type));
    check_not_empty(combined);
    both[type] = std::move(combined);
  }
  return both;
}

std::string key_of(const Narrowing& narrowing) {
  std::set<std::string> sources;
  for (const auto& [type, range] : narrowing)
    sources.insert(range.source + (range.outer ? " in " + range.outer->source : ""));
  return join({sources.begin(), sources.end()}, "\n");
}

const NarrowedRange* narrowed_range_of(const Narrowing& narrowing, const Type& type) {
  const auto found = narrowing.find(&type);
  return found == narrowing.end() ? nullptr : &found->second;
}

}  // namespace judge::input
