#include "judge/problem/arguments.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/input/write.h"
#include "judge/support/text.h"

namespace judge {
namespace {

using Base = MethodType::Base;
using input::Field;
using input::Type;
using input::Value;

// A field of the top block, or of a repeat in it.
struct Binding {
  const Field* field;
  size_t item;
  std::optional<size_t> item_in_round;
};

std::vector<Binding> bindings_of(const input::Description& description) {
  std::vector<Binding> all;
  for (size_t i = 0; i < description.items.size(); ++i) {
    if (const auto* field = description.items[i].as<Field>()) all.push_back({field, i});
    const auto* repeat = description.items[i].as<input::Repeat>();
    for (size_t j = 0; repeat != nullptr && j < repeat->body.size(); ++j) {
      if (const auto* field = repeat->body[j].as<Field>()) all.push_back({field, i, j});
    }
  }
  return all;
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

// Whether one value of the type, or each value of a shuffle, can be a `base`.
bool can_be(const Type& type, Base base) {
  if (base == Base::text) return !type.spans_lines();
  if (type.as<input::BigNumber>() != nullptr) return false;
  if (const auto* shuffle = type.as<input::Shuffle>()) {
    if (base != Base::character) return !type.shape().text;
    return shuffle->joined || std::ranges::all_of(shuffle->parts, [](const input::Part& part) {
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
  return type.shape().is_number() && (base == Base::real || type.shape().decimals == 0);
}

bool can_pass(const Binding& binding, MethodType wanted) {
  const Type& type = *binding.field->type;
  const bool is_shuffle = type.as<input::Shuffle>() != nullptr;
  if (!wanted.array || binding.item_in_round) {
    return wanted.array == binding.item_in_round.has_value() && (!is_shuffle || wanted.base == Base::text) &&
           can_be(type, wanted.base);
  }
  if (type.spans_lines()) return wanted.base == Base::text;
  const auto* sequence = type.as<input::Sequence>();
  return sequence != nullptr ? can_be(*sequence->element, wanted.base)
                             : is_shuffle && can_be(type, wanted.base);
}

std::vector<std::string> items_of(const Binding& binding, MethodType wanted, const Value& value) {
  const Type& type = *binding.field->type;
  if (!binding.item_in_round && (!wanted.array || type.spans_lines())) return lines_of(type, value);
  const auto* sequence = type.as<input::Sequence>();
  std::vector<std::string> items;
  for (const Value& item : value.items()) {
    items.push_back(binding.item_in_round ? lines_of(type, item[*binding.item_in_round]).front()
                    : sequence != nullptr ? lines_of(*sequence->element, item).front()
                                          : text_of(item));
  }
  return items;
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
  for (const std::string& name : MethodType::all_names()) {
    if (can_pass(*binding, MethodType::parse(name).value())) possible.push_back(name);
  }
  return fmt::format("'{}' is {}{}, which cannot be passed as {}{}", parameter.name,
                     binding->field->type->source, binding->item_in_round ? " in a repeat" : "",
                     parameter.type.name(), possible.empty() ? "" : "; it can be: " + join(possible, ", "));
}

std::string encode_arguments(const input::Description& description, const Signature& signature,
                             const Value& input) {
  std::string wire;
  for (const Parameter& parameter : signature.parameters) {
    const Binding binding = binding_of(description, parameter.name).value();
    const std::vector<std::string> items = items_of(binding, parameter.type, input[binding.item]);
    const auto too_large = [](const std::string& item) {
      return std::stoll(item) < INT32_MIN || std::stoll(item) > INT32_MAX;
    };
    if (parameter.type.base == Base::integer && std::ranges::any_of(items, too_large)) {
      throw UserError(binding.field->type->where,
                      fmt::format("'{}' can pass 32 bits; make the parameter a long", parameter.name));
    }
    encode_argument(parameter.type, items, wire);
  }
  return wire;
}

}  // namespace judge
