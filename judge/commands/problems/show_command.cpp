#include <fmt/format.h>
#include "judge/commands/cli/command.h"
#include "judge/commands/problems/problem_reports.h"
#include "judge/core/formats/load.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/json.h"
#include "judge/statement/booklet.h"
#include "judge/statement/completion.h"
#include "judge/statement/statement_text.h"

namespace judge::cli {
namespace {

Exit show(Context& context) {
  const ParsedArguments& arguments = context.arguments;
  const bool html = arguments.has("--html");
  const std::optional<fs::path> pdf = arguments.text("--pdf");
  if (html && (context.json() || pdf))
    throw UserError(fmt::format("--html and {} both say what to print: give one", pdf ? "--pdf" : "--json"));
  if (arguments.has("--title") && !pdf) throw UserError({"--title"}, "it is for a PDF, so it needs --pdf");
  if (pdf && (lower_case(pdf->extension().native()) != ".pdf" && entry_exists(*pdf)))
    throw UserError({*pdf},
                    "--pdf would overwrite this file, which is not a PDF; give the name of the PDF to write");

  std::vector<Problem> problems;
  for (const std::string& argument : arguments.all("PROBLEM")) {
    for (const std::string& found : pdf ? find_problems(argument) : Strings{argument})
      problems.push_back(load_problem(found));
  }
  if (problems.size() > 1 && !pdf) throw UserError("several problems make a booklet, which needs --pdf FILE");

  // The evaluator is created on first use, because most statements can be shown without a sandbox.
  std::optional<Evaluator> evaluator;
  const auto get_evaluator = [&]() -> Evaluator& {
    return evaluator ? *evaluator : evaluator.emplace(context.evaluator_options());
  };
  const std::string source = problems.front().statement.text;
  for (Problem& problem : problems) {
    if (problem.statement.markup == StatementSource::Markup::latex) convert_latex(get_evaluator(), problem);
    if (pdf) add_time_limit(get_evaluator(), problem);
    if (trim(problem.statement.text).empty() && (html || pdf))
      context.status.note(problem.name + ": it has no statement in Markdown or LaTeX");
    for (const Group& group : problem.groups) {
      if (group.has_validator && group.points > 0 && group.description.empty())
        context.status.note(fmt::format("{}: the group {} needs a 'description' of what its validator asks",
                                        problem.name, quote(group.name)));
    }
    try {
      if (has_incomplete_examples(problem)) complete_examples(get_evaluator(), problem);
    } catch (const UserError& error) {
      // Go on without the missing parts of the examples, since the rest of the statement needs no sandbox.
      context.status.note(problem.name + ": some examples are incomplete, as " + error.what());
    }
  }
  if (pdf) {
    const std::string bytes = booklet_pdf(get_evaluator(), problems, arguments.text("--title").value_or(""));
    create_folder(pdf->parent_path());
    replace_file(*pdf, bytes);
    context.print(context.json() ? files_json({*pdf})
                                 : fmt::format("Wrote {} to {}\n", pluralize(problems.size(), "statement"),
                                               printable_line(pdf->native())));
  } else if (html) {
    context.print(statement_page(problems.front().title,
                                 statement_markup(
                                     problems.front(), [&]() -> Builder& { return get_evaluator().builder; },
                                     context.evaluator_options().notify)));
  } else {
    context.print(context.json() ? statement_json(problems.front(), source)
                                 : render_statement(problems.front()));
  }
  return Exit::success;
}

}  // namespace

Command show_command() {
  return {"show",
          {{"PROBLEM", kProblem.help + "; with --pdf, any number", "", Argument::Arity::at_least_once},
           {"--html", "Print the statement as a page that needs no network, with its math typeset"},
           {"--pdf", "Write the statement, or a booklet of several, as a PDF", "FILE"},
           {"--title", "The contest's name, for the PDF's cover and page heads", "TEXT"}},
          show};
}

}  // namespace judge::cli
