#include "judge/serve/served_problem.h"

#include "judge/report/statement.h"
#include "judge/statement/completion.h"
#include "judge/support/archive.h"
#include "judge/support/hash.h"
#include "judge/support/text.h"

namespace judge::serve {
namespace {

// What packages set aside for contestants, and the inputs of an output-only task.
BlobSet handouts_of(Evaluator& evaluator, const contest::ProblemEntry& entry, const Assignment& assignment) {
  const Problem& problem = assignment.problem();
  BlobSet handouts;
  TestStore kept(evaluator.cache, evaluator.workspace);
  const auto add = [&](const std::string& name, const fs::path& file) {
    if (is_plain_name(name) && fs::is_regular_file(file) && is_within(real_path(file), problem.folder()))
      handouts.emplace(name, kept.keep(map_file(file, mib(256))).blob());
  };
  // The contest's own files come first, so that they replace the problem's.
  for (const fs::path& file : entry.statements) {
    const bool is_first_pdf = file.extension() == ".pdf" && !handouts.contains("statement.pdf");
    if (is_there(file))
      handouts.emplace(is_first_pdf ? "statement.pdf" : file.filename().native(),
                       kept.keep(map_file(file, mib(256))).blob());
  }
  for (const fs::path& file : entry.attachments) {
    if (is_there(file)) handouts.emplace(file.filename(), kept.keep(map_file(file, mib(256))).blob());
  }
  for (const char* folder : {"attachments", "att"}) {
    for (const std::string& name : visible_names(problem.folder() / folder))
      add(name, problem.folder() / folder / name);
  }
  for (const char* file : {"problem.pdf", "problem_statement/problem.pdf", "problem_statement/problem.en.pdf",
                           "statement/problem.en.pdf", "statement/statement.pdf", "testo/testo.pdf"})
    add("statement.pdf", problem.folder() / file);
  if (!problem.is_output_only()) return handouts;
  BlobSet inputs;
  for (const TestCase& test : assignment.tests()) {
    if (!test.settings || test.settings->handed_in.empty()) continue;
    inputs[replace_all(replace_all(test.settings->handed_in, "output_", "input_"), ".out", ".in")] =
        test.input.blob();
  }
  handouts["inputs.zip"] =
      zip_of(inputs, evaluator.workspace.new_folder("inputs", Workspace::Access::judge_only)->path());
  return handouts;
}

// A file that the contest refers to may be missing only if the problem has its own.
void require_referenced_files(const ServedProblem& served, bool has_statement) {
  for (const fs::path& file : served.entry.attachments) {
    if (!served.handouts.contains(file.filename()))
      throw UserError({file}, "the list of problems has it under 'attachments', but there is no such file");
  }
  if (!has_statement && !served.entry.statements.empty() && !is_there(served.entry.statements.front()))
    throw UserError({served.entry.statements.front()},
                    "the list of problems has it under 'statement', but there is no such file");
}

}  // namespace

ProblemPointer serve_problem(Evaluator& evaluator, Store& store, const contest::ProblemEntry& entry,
                             Problem problem) {
  ServedProblem served{
      entry, entry.name.empty() ? problem.title : entry.name,
      Assignment(evaluator, problem, {.time_limit = entry.time_limit, .memory_limit = entry.memory_limit},
                 store)};
  if (served.title.empty()) served.title = entry.id;
  if (const std::optional<std::string>& fault = served.assignment.prepared().fault)
    served.warnings.push_back("nothing can be judged: " + *fault);
  served.handouts = handouts_of(evaluator, entry, served.assignment);

  if (problem.statement.markup == StatementSource::Markup::latex) convert_latex(evaluator, problem);
  if (lacks_example_outputs(problem)) add_example_outputs(evaluator, problem);
  const bool has_statement =
      !trim(problem.statement.text).empty() || served.handouts.contains("statement.pdf");
  require_referenced_files(served, has_statement);
  if (!has_statement) served.warnings.emplace_back("it has no statement");
  problem.title = entry.label + ". " + served.title;
  problem.limits = served.assignment.limits();
  problem.time_rule.reset();
  served.statement =
      statement_markup(problem, [&](const std::string& notice) { served.warnings.push_back(notice); });
  served.statement_version = hash_of({served.statement});
  return std::make_shared<const ServedProblem>(std::move(served));
}

}  // namespace judge::serve
