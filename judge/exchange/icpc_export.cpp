#include "judge/exchange/icpc_export.h"

#include <fmt/core.h>

#include <yaml-cpp/emitter.h>

#include "judge/core/prepare/prepare.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/core/support/yaml.h"
#include "judge/exchange/exported_parts.h"
#include "judge/statement/attachments.h"
#include "judge/statement/completion.h"
#include "judge/statement/latex.h"
#include "judge/statement/statement.h"

namespace judge {
namespace {

// Returns the size in MiB, rounded up.
uint64_t whole_mib(Size size) { return (size + Size{mib(1).bytes - 1}).mib(); }

// Writes the keys of a legacy problem.yaml that say what type of problem it is and how outputs are judged.
void emit_legacy_type(const Export& job, const OutputValidation& validation, YAML::Emitter& out) {
  if (job.is_scoring)
    out << "type"
        << "scoring"
        << "grading" << YAML::BeginMap << "show_test_data_groups" << true << YAML::EndMap;
  if (validation.custom) {
    std::string words = "custom";
    if (job.problem.interactor() != nullptr) words += " interactive";
    if (job.problem.max_passes() > 1) words += " multi-pass";
    if (job.is_scoring && validation.adapted) words += " score";
    out << "validation" << words;
  }
  if (!validation.flags.empty()) out << "validator_flags" << join(validation.flags, " ");
}

// Writes the key `type` of a 2025-09 problem.yaml, and limits `languages` to those that have a grader, if any
// do.
void emit_modern_type(const Export& job, YAML::Emitter& out) {
  Strings types{job.is_scoring ? "scoring" : "pass-fail"};
  if (job.problem.interactor() != nullptr) types.emplace_back("interactive");
  if (job.problem.max_passes() > 1) types.emplace_back("multi-pass");
  out << "type" << YAML::Flow << types;
  Strings languages;
  for (const auto& entry : job.problem.included) languages.push_back(package_language(entry.first));
  if (!languages.empty()) out << "languages" << YAML::Flow << languages;
}

std::string seconds_of(Duration time) {
  return fmt::format("{}", std::chrono::duration<double>(time).count());
}

// Returns the contents of the package's problem.yaml.
std::string problem_yaml(const Export& job, const OutputValidation& validation) {
  const Problem& problem = job.problem;
  // The format requires the UUID to stay the same in every export of a problem, so it is derived from the
  // problem's names.
  const std::string id = hash_of({"uuid", problem.name, problem.title});
  YAML::Emitter out;
  // The title is quoted, so that no YAML reader takes a title such as 2048 or No for a number or a boolean.
  out << YAML::BeginMap << "problem_format_version" << (job.is_legacy ? "legacy" : "2025-09") << "name"
      << YAML::DoubleQuoted << printable_line(problem.title);
  out << "uuid"
      << fmt::format("{}-{}-8{}-8{}-{}", id.substr(0, 8), id.substr(8, 4), id.substr(12, 3), id.substr(15, 3),
                     id.substr(18, 12));
  if (job.is_legacy) {
    emit_legacy_type(job, validation, out);
  } else {
    emit_modern_type(job, out);
  }
  out << "limits" << YAML::BeginMap << "memory" << whole_mib(problem.limits.memory) << "output"
      << whole_mib(problem.limits.output);
  if (problem.max_passes() > 1) out << "validation_passes" << problem.max_passes();
  if (job.is_legacy) {
    out << "time_multiplier" << problem.margins.above_accepted << "time_safety_margin"
        << problem.margins.below_too_slow;
  } else {
    out << "time_limit" << seconds_of(problem.limits.time);
    // In 2025-09, the time limit has to be a multiple of `time_resolution`, which is one second by default.
    if (problem.limits.time % std::chrono::seconds(1) != Duration())
      out << "time_resolution" << seconds_of(problem.limits.time);
  }
  out << YAML::EndMap << YAML::EndMap;
  return with_final_newline(out.c_str());
}

// Writes the statement as LaTeX, with its pictures. Other judges append the samples themselves, so only the
// samples' notes are kept.
void export_statement(const Export& job, const Problem& problem) {
  const Statement statement = statement_of(problem);
  std::string text;
  std::string notes;
  for (const auto& part : statement.body) {
    if (const auto* example = std::get_if<Example>(&part); example == nullptr) {
      text += std::get<std::string>(part);
    } else if (!example->note.empty()) {
      notes += fmt::format("\nSample {}: {}\n", example->number, example->note);
    }
  }
  if (!notes.empty() && std::holds_alternative<Example>(statement.body.back())) text += "\n## Notes\n";
  Pictures pictures(job.problem, Pictures::Target::tex, [&]() -> Builder& { return job.evaluator.builder; });
  const std::string body = latex_from_markdown(text + notes, &pictures);
  FileSet files = pictures.files();
  files["problem.en.tex"] = fmt::format("\\problemname{{{}}}\n\n{}", latex_text(job.problem.title), body);
  job.package.add(job.is_legacy ? "problem_statement" : "statement", files);
  for (const std::string& notice : pictures.notices) job.warn(notice);
}

// Warns about the referee, passes and limits that the package cannot express.
void warn_of_losses(const Export& job) {
  const Problem& problem = job.problem;
  if (problem.match) job.warn("the referee is left out: a package has no matches");

  if (problem.max_passes() > 1 && job.is_legacy)
    job.warn("only DOMjudge runs several passes in a legacy package; --format icpc-2025-09 has them");

  for (const Size limit : {problem.limits.memory, problem.limits.output}) {
    if (mib(whole_mib(limit)) != limit)
      job.warn(fmt::format("the limit of {} becomes {} MiB: a package allows only whole MiB", to_text(limit),
                           whole_mib(limit)));
  }
}

// Writes a parsed YAML value back out.
void emit(const Yaml& value, YAML::Emitter& out) {
  if (value.is_scalar()) {
    out << value.scalar;
    return;
  }
  out << (value.is_list() ? YAML::BeginSeq : YAML::BeginMap);
  for (const Yaml& item : value.children) emit(item, out);
  for (const YamlEntry& entry : value.members) emit(entry.value, out << entry.key.scalar);
  out << (value.is_list() ? YAML::EndSeq : YAML::EndMap);
}

// Returns the contents of judge/description.yaml. It keeps the problem's `input` and `function`, which the
// ICPC format cannot express, for when this judge reads the package.
std::string description_yaml(const Problem& problem) {
  const Yaml root = load_yaml(problem.file);
  YAML::Emitter out;
  out << YAML::BeginMap << "format" << 1;
  for (const char* key : {"input", "function"}) {
    if (const Yaml* value = root.find(key)) emit(*value, out << key);
  }
  out << YAML::EndMap;
  return with_final_newline(out.c_str());
}

}  // namespace

Exported export_icpc(Evaluator& evaluator, Problem problem, const fs::path& out, PackageVersion version) {
  if (problem.format != Format::judge)
    throw UserError({problem.file}, "only the judge's own problem files can be exported");
  if (problem.is_game())
    throw UserError({problem.file}, "this problem has only a referee, and a package has no matches");
  if (problem.communication() != nullptr)
    throw UserError({problem.file},
                    "a problem with a 'manager' cannot be exported; use a checker with 'passes' instead");
  Exported exported{out};
  if (problem.is_output_only()) {
    problem.type = task::Batch();
    exported.notices.emplace_back(
        "the package asks for a program instead of outputs, because other judges do not accept outputs");
  }

  PackageWriter package(out);
  PreparedProblem prepared = prepare(evaluator, problem, {.purpose = Purpose::writing});
  complete_examples(evaluator, problem);
  // A problem file has default settings only if it names `files`.
  if (problem.settings) {
    problem.settings = nullptr;
    exported.notices.emplace_back(
        "solutions have to use the standard streams: a package cannot name 'files'");
    for (TestCase& test : prepared.tests) test.settings = nullptr;
  }
  Export job{evaluator, prepared, package, exported, version == PackageVersion::legacy};
  export_input_validators(job);
  warn_of_losses(job);
  const OutputValidation validation = export_output_validator(job);
  package.add("problem.yaml", problem_yaml(job, validation));
  if (job.is_legacy)
    package.add("domjudge-problem.ini", fmt::format("timelimit = {}\n", seconds_of(job.problem.limits.time)));
  export_statement(job, problem);
  if (job.problem.input || job.problem.function() != nullptr)
    package.add("judge/description.yaml", description_yaml(job.problem));
  export_graders(job);
  export_tests(job, validation, problem);
  for (const auto& [name, bytes] : attachments_of(evaluator, problem))
    package.add("attachments/" + name, bytes.text());
  export_solutions(job);
  package.finish();
  return exported;
}

}  // namespace judge
