#include <fstream>

#include "judge/commands/infer/inferred_input.h"
#include "judge/core/formats/beside.h"
#include "judge/core/formats/load.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/json.h"

namespace judge::cli {
namespace {

// Builds the problem's validators, and none of its other programs.
PreparedProblem prepare_validators(Evaluator& evaluator, Problem problem) {
  problem.reference.reset();
  problem.brute.reset();
  problem.solutions.clear();
  problem.checkers.clear();
  problem.tests.clear();
  problem.time_rule.reset();
  // The notices about a plain folder say which samples were taken. Those of a package are about judging.
  if (problem.format != Format::plain) problem.notices.clear();
  problem.type = {};
  PreparedProblem prepared = prepare(evaluator, std::move(problem), {.purpose = Purpose::stress});
  if (prepared.fault) throw JudgeError(*prepared.fault);
  for (const Strings* remarks : {&prepared.programs.skipped, &prepared.programs.broken}) {
    for (const std::string& remark : *remarks) evaluator.notify(remark);
  }
  return prepared;
}

// Returns the description as the key `input` of a YAML file, with its sources and guesses as comments.
std::string yaml_of(const infer::Inference& inference) {
  std::string text = "# 'judge infer' worked out this description. Check it against the statement.\n";
  for (const std::string& line : fact_lines(inference)) text += "# " + line + "\n";
  text += "input: |\n";
  for (const std::string description = inference.text();
       const std::string_view line : split_lines(description))
    text.append("  ").append(line).push_back('\n');
  return text;
}

fs::path description_file(const Problem& problem, const fs::path& source) {
  if (problem.file.empty() || problem.format == Format::plain) return plain_description_file(problem, source);
  if (problem.package && problem.package->unpacked)
    throw UserError({problem.file}, "--save cannot change an archive; unpack it first");
  if (problem.input)
    throw UserError({problem.file},
                    "the problem describes its input already; remove that description to save another");
  return problem.format == Format::judge ? problem.file
                                         : problem.file.parent_path() / "judge/description.yaml";
}

// Adds the description to the end of the file. It never replaces a description, which the user may have
// edited.
void save(const fs::path& file, const Problem& problem, const std::string& yaml) {
  const std::string before = entry_exists(file) ? read_file(file, mib(64)) : "";
  const std::string added = before.empty() || before.ends_with('\n') ? yaml : "\n" + yaml;
  if (contains(before, {"\0", 1}))
    throw UserError({file}, "--save cannot add to a file in UTF-16; save the file as UTF-8 first");
  if (!before.empty() && parse_yaml(before, file).find("input") != nullptr)
    throw UserError({file}, "this file has a description already; remove it to save another");
  // This throws if the file is written in a style that no key can be appended to.
  std::ignore = parse_yaml(before + added, file).at("input");
  if (problem.package && problem.format != Format::plain) problem.package->require_inside(file);
  create_folder(real_path(file).parent_path());
  // Appending keeps the file's permissions, and any link to it.
  if (!(std::ofstream(file, std::ios::app) << added << std::flush))
    throw UserError({file}, with_errno("cannot write it"));
}

Json json_of(const infer::Inference& inference, const fs::path& saved) {
  Json facts = Json::array();
  for (const auto& [basis, texts] : inference.facts()) {
    for (const std::string& text : texts) facts.push_back({{"fact", text}, {"source", name_of(basis)}});
  }
  return {{"input", inference.one_line()},
          {"facts", facts},
          {"has_structure", inference.has_structure()},
          {"tests", inference.tests().size()},
          {"saved", or_null(saved)}};
}

Exit infer_description(Context& context) {
  const std::string argument = context.arguments.text("PROBLEM").value();
  const LanguageTable languages = LanguageTable::load();
  const bool is_source =
      entry_exists(argument) && !is_folder(argument) && languages.find_for_file(argument) != nullptr;
  const fs::path source = is_source ? argument : "";
  const Problem problem =
      is_source ? load_problem_beside(source, languages).value_or(Problem()) : load_problem(argument);
  const fs::path saved = context.arguments.has("--save") ? description_file(problem, source) : "";
  infer::ExtraEvidence extra{statement_for(context, problem, source)};
  if (is_source) extra.programs.push_back({source});

  Evaluator evaluator(context.evaluator_options());
  const PreparedProblem prepared = prepare_validators(evaluator, problem);
  const infer::Inference inference = infer_input(evaluator, problem, prepared, extra);
  if (!saved.empty()) save(saved, problem, yaml_of(inference));
  if (context.json()) {
    context.print(document(json_of(inference, saved)));
    return Exit::success;
  }
  std::string text = inference.text() + "\n\n" + join(fact_lines(inference), "\n") + "\n";
  if (!inference.tests().empty())
    text += "It accepts the " + pluralize(inference.tests().size(), "input") + " that the problem has.\n";
  if (!saved.empty()) text += "Saved in " + saved.native() + "\n";
  context.print(printable(text));
  return Exit::success;
}

}  // namespace

Command infer_command() {
  return {"infer",
          {{"PROBLEM", "A problem, or a source file with samples beside it", "", Argument::Arity::once},
           kStatement,
           {"--save", "Keep the description in a file, for editing and for later searches"}},
          infer_description};
}

}  // namespace judge::cli
