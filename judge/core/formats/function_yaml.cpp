// Reads the key `function` of a problem file, and the arguments and results in the tests of such a problem.

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/formats/problem_yaml.h"
#include "judge/core/problem/arguments.h"
#include "judge/core/problem/literals.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

MethodType read_method_type(const Yaml& node) {
  const std::optional<MethodType> type = MethodType::parse(node.text());
  if (!type) {
    node.fail(fmt::format("unknown type {} (an array adds [], up to {} times); {}", quote(node.text()),
                          MethodType::kMaxDepth,
                          suggestion(replace_all(node.text(), "[]", ""), MethodType::base_names())));
  }
  return *type;
}

const std::string& read_identifier(const Yaml& node) {
  if (!is_identifier(node.text())) node.fail(quote(node.text()) + " is not a name that a program can use");
  return node.text();
}

// Returns the index of the parameter that holds the result of a void method. That is the parameter that
// `changes` names, or else the first array, list or tree.
size_t changed_parameter(const Yaml& node, const std::vector<Parameter>& parameters) {
  Strings names;
  for (const Parameter& parameter : parameters) {
    if (parameter.type.levels() > 0) names.push_back(parameter.name);
  }
  if (names.empty()) node.at("returns").fail("a void method needs an array, a list or a tree to change");
  const Yaml* named = node.find("changes");
  const std::string& name = named != nullptr ? named->one_of("parameter to change", names) : names.front();
  return static_cast<size_t>(std::ranges::find(parameters, name, &Parameter::name) - parameters.begin());
}

// Turns a YAML value back into a literal of this type, by restoring the brackets and quotes that YAML's
// parser removed.
std::string literal_of(const Yaml& node, MethodType type) {
  if (node.is_scalar())
    return type.levels() == 0 && type.is_textual() ? write_literal(type, {node.text()}) : node.text();
  Strings items;
  for (const Yaml& item : node.items()) items.push_back(literal_of(item, type.item()));
  return "[" + join(items, ",") + "]";
}

}  // namespace

Signature read_function(const Yaml& node, const input::Description* description) {
  node.allow_keys({"class", "method", "parameters", "returns", "changes", "python_arrays"});
  Signature signature{read_identifier(node.at("class")), read_identifier(node.at("method"))};
  for (const auto& [name, type] : node.at("parameters").entries()) {
    const Parameter& parameter =
        signature.parameters.emplace_back(Parameter{name.text(), read_method_type(type)});
    if (description == nullptr) continue;
    if (const std::optional<std::string> cause = why_not_passable(*description, parameter)) name.fail(*cause);
  }
  if (lower_case(node.at("returns").text()) == "void") {
    signature.changed_parameter = changed_parameter(node, signature.parameters);
    signature.return_type = signature.parameters[*signature.changed_parameter].type;
  } else if (const Yaml* changes = node.find("changes")) {
    changes->fail("'changes' is allowed only with 'returns: void'");
  } else {
    signature.return_type = read_method_type(node.at("returns"));
  }
  // TopCoder passes arrays to Python as tuples. LeetCode passes lists, and a void method needs a list that it
  // can change.
  signature.python_lists = signature.is_leetcode_style() || signature.changed_parameter;
  if (const Yaml* arrays = node.find("python_arrays")) {
    signature.python_lists = arrays->one_of("kind of array", {"lists", "tuples"}) == "lists";
    if (!signature.python_lists && signature.changed_parameter && signature.return_type.depth > 0)
      arrays->fail("a void method cannot change a tuple");
  }
  return signature;
}

std::string read_written_arguments(const Yaml& node, const Signature& function) {
  if (node.is_scalar()) return node.text();
  const std::vector<Parameter>& parameters = function.parameters;
  if (node.is_list() && parameters.size() == 1) return literal_of(node, parameters.front().type);
  const size_t argument_count = node.is_list() ? node.items().size() : node.entries().size();
  if (argument_count != parameters.size())
    node.fail(fmt::format("expected {}, found {}", pluralize(parameters.size(), "argument"), argument_count));
  Strings lines;
  for (size_t index = 0; index < parameters.size(); ++index) {
    const Yaml& argument = node.is_list() ? node.items()[index] : node.at(parameters[index].name);
    lines.push_back(literal_of(argument, parameters[index].type));
  }
  return join(lines, "\n");
}

std::string read_written_result(const Yaml& node, const Signature& function) {
  // The text for a method that returns an empty string is an empty line.
  if (node.is_scalar())
    return node.text().empty() && function.return_type.name() == "string" ? "\n" : node.text();
  const std::optional<std::string> text = literal_to_output(function, literal_of(node, function.return_type));
  if (!text) node.fail("expected a value of the type " + function.return_type.name());
  return *text;
}

}  // namespace judge
