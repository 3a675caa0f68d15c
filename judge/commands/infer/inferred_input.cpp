#include "judge/commands/infer/inferred_input.h"

#include <array>

#include "judge/core/formats/problem_yaml.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::cli {

std::optional<std::string> statement_for(Context& context, const Problem& problem, const fs::path& source) {
  if (const std::optional<std::string> file = context.arguments.text(kStatement.name))
    return decode_text(read_file_or_stdin(*file, infer::kMaxStatementSize));
  if (source.empty() || !problem.statement.text.empty()) return std::nullopt;
  for (const std::string& stem : {source.stem().native(), std::string("statement"), std::string("problem")}) {
    for (const char* extension : {".md", ".tex", ".txt"}) {
      const fs::path file = source.parent_path() / (stem + extension);
      // A file such as a.txt is more often an input than a statement.
      if (!entry_exists(file) || (stem == source.stem() && file.extension() == ".txt")) continue;
      context.status.note("using the statement " + file.native());
      return decode_text(read_file(file, infer::kMaxStatementSize));
    }
  }
  return std::nullopt;
}

fs::path plain_description_file(const Problem& problem, const fs::path& source) {
  if (source.empty()) return problem.file.parent_path() / "input.yaml";
  return fs::path(source).replace_extension(".input.yaml");
}

void use_saved_description(Context& context, const fs::path& source, Problem& problem) {
  if (problem.format != Format::plain && !problem.file.empty()) return;
  for (const fs::path& file :
       {plain_description_file(problem, source), plain_description_file(problem, {})}) {
    if (problem.input || !entry_exists(file) || (problem.file.empty() && file == "input.yaml")) continue;
    const Yaml root = load_yaml(file);
    root.allow_keys({"input"});
    problem.input = std::make_shared<const input::Description>(read_description(root.at("input")));
    context.status.note("using the description in " + file.native());
  }
}

Strings fact_lines(const infer::Inference& inference) {
  constexpr std::array kTitles{"From the checktestdata file", "From the validator", "From the statement",
                               "From a solution", "Guessed"};
  Strings lines;
  for (const auto& [basis, facts] : inference.facts())
    lines.push_back(kTitles.at(static_cast<size_t>(basis)) + (": " + join(facts, "; ")));
  if (!inference.has_structure())
    lines.emplace_back(
        "No structure was found that fits all the samples, so they are taken as lines of text.");
  return lines;
}

std::string_view name_of(infer::Basis basis) {
  constexpr std::array kNames{"checktestdata", "validator", "statement", "solution", "guess"};
  return kNames.at(static_cast<size_t>(basis));
}

}  // namespace judge::cli
