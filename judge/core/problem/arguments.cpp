#include "judge/core/problem/arguments.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/input/write.h"
#include "judge/core/support/text.h"

namespace judge {
namespace {

using Base = MethodType::Base;
using input::Field;
using input::Type;
using input::Value;

// A field of the input that can become an argument: one in the top block, or in a repeat in the top block.
struct Binding {
  const Field* field;
  // The index in the top block of the field, or of the repeat that contains the field.
  size_t item;
  // The index of the field in the repeat's body, if the field is in a repeat.
  std::optional<size_t> index_in_repeat;
};

std::vector<Binding> bindings_of(const input::Description& description) {
  std::vector<Binding> bindings;
  for (size_t i = 0; i < description.items.size(); ++i) {
    if (const auto* field = description.items[i].as<Field>()) bindings.push_back({field, i});
    const auto* repeat = description.items[i].as<input::Repeat>();
    for (size_t j = 0; repeat != nullptr && j < repeat->body.size(); ++j) {
      if (const auto* field = repeat->body[j].as<Field>()) bindings.push_back({field, i, j});
    }
  }
  return bindings;
}

std::optional<Binding> binding_of(const input::Description& description, const std::string& name) {
  for (const Binding& binding : bindings_of(description)) {
    if (binding.field->name == name) return binding;
  }
  return std::nullopt;
}

bool is_one_character(const input::Expression& value) {
  return value.is_constant() && text_of(evaluate(value, {})).size() == 1;
}

bool fits_int(const input::Expression& bound) {
  return !bound.is_constant() || (bound.number >= INT32_MIN && bound.number <= INT32_MAX);
}

// Returns whether the type is limited to the values 0, 1, false and true.
bool is_boolean(const Type& type) {
  const auto is_truth_value = [](const input::Expression& value) {
    return value.is_constant() &&
           has_item({"0", "1", "false", "true"}, lower_case(text_of(evaluate(value, {}))));
  };
  if (const auto* number = type.as<input::Number>())
    return number->decimals == 0 && is_truth_value(number->low) && is_truth_value(number->high);
  const auto* choice = type.as<input::Choice>();
  return choice != nullptr && std::ranges::all_of(choice->options, is_truth_value);
}

// Returns whether a value of the type can be converted to `base`. For a shuffle, the question is about each
// of its items, unless `base` is a string.
bool can_convert(const Type& type, Base base) {
  if (base == Base::text) return !type.spans_lines();
  if (type.as<input::BigNumber>() != nullptr) return false;
  if (base == Base::boolean) return is_boolean(type);
  if (const auto* shuffle = type.as<input::Shuffle>()) {
    if (base != Base::character) return !type.static_type().text;
    return shuffle->joined || std::ranges::all_of(shuffle->parts, [](const input::ShufflePart& part) {
             return !part.last && is_one_character(part.first);
           });
  }
  const auto* choice = type.as<input::Choice>();
  if (base == Base::character) {
    return choice != nullptr && std::ranges::all_of(choice->options, is_one_character);
  }
  const auto* number = type.as<input::Number>();
  if (base == Base::integer && number != nullptr && !(fits_int(number->low) && fits_int(number->high)))
    return false;
  return type.static_type().is_number() && (base == Base::real || type.static_type().decimals == 0);
}

// Returns whether each line of a value of the type can be converted to an array of `base`.
bool can_convert_rows(const Type& type, Base base) {
  if (const auto* grid = type.as<input::Grid>())
    return can_convert(*grid->element, base) && (!grid->diagonal || can_convert(*grid->diagonal, base));
  if (const auto* graph = type.as<input::Graph>()) {
    return (base == Base::integer || base == Base::long_integer || base == Base::real) &&
           std::ranges::all_of(graph->weights,
                               [&](const auto& weight) { return can_convert(*weight, base); });
  }
  const auto* sequence = type.as<input::Sequence>();
  if (sequence != nullptr) return can_convert(*sequence->element, base);
  return type.as<input::Shuffle>() != nullptr && can_convert(type, base);
}

// Returns whether the field can be passed as a parameter of the type `wanted`.
bool can_pass(const Binding& binding, MethodType wanted) {
  const Type& type = *binding.field->type;
  const Base base = wanted.is_linked() ? Base::integer : wanted.base;
  // A repeat supplies the outermost array level, and the field's value has to supply the other levels.
  const int levels = wanted.levels() - (binding.index_in_repeat ? 1 : 0);
  if (levels == 0) {
    return (type.as<input::Shuffle>() == nullptr || base == Base::text) && can_convert(type, base) &&
           !(wanted.is_linked() && wanted.depth > 0);
  }
  if (!type.spans_lines()) return levels == 1 && can_convert_rows(type, base);
  if (binding.index_in_repeat) return false;
  // A grid or graph can be an array of its lines, or an array of arrays.
  if (levels == 1) return base == Base::text;
  return levels == 2 && can_convert_rows(type, base);
}

// Splits a value into its lines, and each line into its items.
std::vector<std::vector<std::string>> rows_of(const Type& type, const Value& value) {
  const auto* grid = type.as<input::Grid>();
  std::vector<std::vector<std::string>> rows;
  for (const std::string& line : lines_of(type, value)) {
    std::vector<std::string>& row = rows.emplace_back();
    if (grid != nullptr && grid->joined) {
      for (const char cell : line) row.emplace_back(1, cell);
    } else if (!line.empty()) {
      for (const std::string_view word : split(line, ' ')) row.emplace_back(word);
    }
  }
  return rows;
}

// Returns the text of each item of an argument that has at most one array level. A scalar has one item.
std::vector<std::string> items_of(const Binding& binding, MethodType wanted, const Value& value) {
  const Type& type = *binding.field->type;
  if (!binding.index_in_repeat && (wanted.levels() == 0 || type.spans_lines())) return lines_of(type, value);
  const auto* sequence = type.as<input::Sequence>();
  std::vector<std::string> items;
  for (const Value& item : value.items()) {
    if (binding.index_in_repeat) {
      items.push_back(lines_of(type, item[*binding.index_in_repeat]).front());
    } else if (sequence != nullptr) {
      items.push_back(lines_of(*sequence->element, item).front());
    } else {
      items.push_back(text_of(item));
    }
  }
  return items;
}

// Appends an argument with these items to `wire`. Throws UserError if an int does not fit in 32 bits.
void encode_items(const Binding& binding, MethodType type, std::vector<std::string> items,
                  std::string& wire) {
  for (std::string& item : items) {
    if (type.base == Base::boolean) {
      const bool is_true = item == "1" || lower_case(item) == "true";
      item = is_true ? "true" : "false";
    }
    if ((type.base == Base::integer || type.is_linked()) &&
        (std::stoll(item) < INT32_MIN || std::stoll(item) > INT32_MAX)) {
      throw UserError(binding.field->type->where,
                      fmt::format("'{}' can exceed 32 bits; make the parameter a long", binding.field->name));
    }
  }
  encode_argument(type, items, wire);
}

}  // namespace

std::optional<std::string> why_not_passable(const input::Description& description,
                                            const Parameter& parameter) {
  const std::optional<Binding> binding = binding_of(description, parameter.name);
  if (!binding) {
    std::vector<std::string> names;
    for (const Binding& other : bindings_of(description)) names.push_back(other.field->name);
    return fmt::format("the input has no value named '{}'; {}", parameter.name,
                       suggestion(parameter.name, names));
  }
  if (can_pass(*binding, parameter.type)) return std::nullopt;
  std::vector<std::string> possible;
  for (const MethodType type : MethodType::all()) {
    if (can_pass(*binding, type)) possible.push_back(type.name());
  }
  const std::string advice = possible.empty() ? "" : "; it can be: " + join(possible, ", ");
  return fmt::format("'{}' is {}{}, which cannot be passed as {}{}", parameter.name,
                     binding->field->type->source, binding->index_in_repeat ? " in a repeat" : "",
                     parameter.type.name(), advice);
}

std::string encode_arguments(const input::Description& description, const Signature& signature,
                             const Value& input) {
  std::string wire;
  for (const Parameter& parameter : signature.parameters) {
    const Binding binding = binding_of(description, parameter.name).value();
    const Value& value = input[binding.item];
    const MethodType type = parameter.type;
    if (type.levels() < 2) {
      encode_items(binding, type, items_of(binding, type, value), wire);
      continue;
    }
    std::vector<std::vector<std::string>> rows;
    if (binding.index_in_repeat) {
      for (const Value& iteration : value.items())
        rows.push_back(items_of({binding.field}, type.item(), iteration[*binding.index_in_repeat]));
    } else {
      rows = rows_of(*binding.field->type, value);
    }
    wire += std::to_string(rows.size()) + "\n";
    for (std::vector<std::string>& row : rows) encode_items(binding, type.item(), std::move(row), wire);
  }
  return wire;
}

}  // namespace judge
