#include <fmt/core.h>

#include "judge/exchange/topcoder.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"
#include "judge/support/yaml_writer.h"

namespace judge {
namespace {

constexpr Size kLargestStatement = mib(1);

// Escapes only what Markdown could take for markup: "2 * n" and "a < b" stay as they are.
std::string as_markdown(std::string_view text) {
  std::string escaped;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const char before = at > 0 ? text[at - 1] : ' ';
    const char after = at + 1 < text.size() ? text[at + 1] : ' ';
    const bool is_markup = c == '\\' || c == '$' || c == '`' || (c == '*' && !is_space(after)) ||
                           (c == '_' && !is_space(after) && !is_word_character(before)) ||
                           (c == '<' && (is_letter(after) || after == '/'));
    escaped.append(is_markup ? "\\" : "").push_back(c);
  }
  return printable(escaped);
}

// As an ordinary program would print it.
std::string output_of(MethodType type, const Literal& result) {
  if (type.base != MethodType::Base::text) return join(result, " ") + "\n";
  return result.empty() ? "" : join(result, "\n") + "\n";
}

std::string example_yaml(const Signature& signature, const TopCoderExample& example) {
  std::string input;
  for (size_t i = 0; i < example.arguments.size(); ++i)
    input += write_literal(signature.parameters[i].type, example.arguments[i]) + "\n";
  std::string text = fmt::format("  - input: {}    output: {}", yaml_text(input, 4),
                                 yaml_text(output_of(signature.returns, example.result), 4));
  return example.commentary.empty() ? text
                                    : text + "    note: " + yaml_text(as_markdown(example.commentary), 4);
}

std::string problem_yaml(const TopCoderProblem& problem) {
  const Signature& signature = problem.signature;
  std::string text;
  for (const std::string_view line : split_lines(problem.credits))
    text += line.empty() ? "#\n" : "# " + printable_line(trim(line)) + "\n";
  std::string statement = as_markdown(problem.statement);
  for (const auto& [heading, items] : problem.sections)
    statement += fmt::format("\n## {}\n\n{}", heading, as_markdown(items));
  text += fmt::format("format: 1\ntitle: {}\nlimits: {{time: {}, memory: {} MiB}}\nstatement: {}",
                      yaml_scalar(signature.class_name), to_text(problem.limits.time),
                      problem.limits.memory.mib(), yaml_text(statement, 0));
  Words parameters;
  for (const Parameter& parameter : signature.parameters)
    parameters.push_back(yaml_scalar(parameter.name) + ": " + yaml_scalar(parameter.type.name()));
  text +=
      fmt::format("function:\n  class: {}\n  method: {}\n  parameters: {{{}}}\n  returns: {}\nexamples:\n",
                  yaml_scalar(signature.class_name), yaml_scalar(signature.method), join(parameters, ", "),
                  yaml_scalar(signature.returns.name()));
  for (const TopCoderExample& example : problem.examples) text += example_yaml(signature, example);
  return text;
}

}  // namespace

fs::path import_topcoder(const fs::path& statement, const std::optional<std::string>& out) {
  const TopCoderProblem problem = parse_topcoder(read_file(statement, kLargestStatement), statement);
  fs::path file = out.value_or(problem.signature.class_name);
  if (file.extension() != ".yaml" && file.extension() != ".yml") file /= "problem.yaml";
  if (is_there(file)) throw UserError({file}, "this file exists already; nothing was written");
  std::error_code error;
  fs::create_directories(real_path(file.parent_path()), error);
  if (error) throw UserError({file.parent_path()}, "cannot create this folder: " + error.message());
  replace_file(file, problem_yaml(problem));
  return file;
}

}  // namespace judge
