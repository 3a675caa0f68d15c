#include <fmt/core.h>
#include <yaml-cpp/emitter.h>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/exchange/topcoder.h"
#include "judge/exchange/yaml_text.h"

namespace judge {
namespace {

constexpr Size kMaxStatementSize = mib(1);

// Converts plain text to Markdown. Only characters that could be taken for markup are escaped, so "2 * n" and
// "a < b" stay as they are.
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

// Returns a method's result as an ordinary program would print it.
std::string output_of(MethodType type, const Literal& result) {
  if (type.base != MethodType::Base::text) return join(result, " ") + "\n";
  return result.empty() ? "" : join(result, "\n") + "\n";
}

void emit_example(const Signature& signature, const TopCoderExample& example, YAML::Emitter& out) {
  std::string input;
  for (size_t i = 0; i < example.arguments.size(); ++i)
    input += write_literal(signature.parameters[i].type, example.arguments[i]) + "\n";
  emit_text(input, out << YAML::BeginMap << "input");
  emit_text(output_of(signature.return_type, example.result), out << "output");
  if (!example.commentary.empty()) emit_text(as_markdown(example.commentary), out << "note");
  out << YAML::EndMap;
}

// Returns the problem file, with the statement's credits as a comment at the top.
std::string problem_yaml(const TopCoderProblem& problem) {
  const Signature& signature = problem.signature;
  std::string credits;
  for (const std::string_view line : split_lines(problem.credits))
    credits += line.empty() ? "#\n" : "# " + printable_line(trim(line)) + "\n";
  std::string statement = as_markdown(problem.statement);
  for (const auto& [heading, items] : problem.sections)
    statement += fmt::format("\n## {}\n\n{}", heading, as_markdown(items));
  YAML::Emitter out;
  out << YAML::BeginMap << "format" << 1 << "title" << signature.class_name << "limits" << YAML::Flow
      << YAML::BeginMap;
  out << "time" << to_text(problem.limits.time) << "memory"
      << fmt::format("{} MiB", problem.limits.memory.mib());
  emit_text(statement, out << YAML::EndMap << "statement");
  out << "function" << YAML::BeginMap << "class" << signature.class_name << "method" << signature.method;
  out << "parameters" << YAML::Flow << YAML::BeginMap;
  for (const Parameter& parameter : signature.parameters) out << parameter.name << parameter.type.name();
  out << YAML::EndMap << "returns" << signature.return_type.name() << YAML::EndMap << "examples"
      << YAML::BeginSeq;
  for (const TopCoderExample& example : problem.examples) emit_example(signature, example, out);
  out << YAML::EndSeq << YAML::EndMap;
  return credits + with_final_newline(out.c_str());
}

}  // namespace

fs::path import_topcoder(const fs::path& statement, const std::optional<std::string>& out) {
  const TopCoderProblem problem = parse_topcoder(read_file(statement, kMaxStatementSize), statement);
  fs::path file = out.value_or(problem.signature.class_name);
  if (file.extension() != ".yaml" && file.extension() != ".yml") file /= "problem.yaml";
  if (entry_exists(file)) throw UserError({file}, "this file exists already; nothing was written");
  create_folder(file.parent_path());
  replace_file(file, problem_yaml(problem));
  return file;
}

}  // namespace judge
