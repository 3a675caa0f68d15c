#include "judge/statement/completion.h"
#include <fmt/format.h>
#include <algorithm>
#include "judge/core/evaluator/test_run.h"
#include "judge/core/prepare/prepare.h"
#include "judge/core/prepare/problem_sources.h"
#include "judge/core/prepare/steps.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/statement/converter.h"
#include "judge/statement/latex_source.h"

namespace judge {

namespace {

// Reads the small files in the statement's folder, any of which the statement might include with \input.
FileSet files_beside_statement(const Problem& problem) {
  constexpr Size kMaxFileSize = mib(1);
  const fs::path folder = real_path(problem.folder() / problem.statement.folder);
  FileSet files;
  Size total;
  std::error_code error;
  size_t seen = 0;
  for (fs::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end && ++seen < kMaxSourceFiles; entry.increment(error)) {
    std::error_code ignored;
    if (!entry->is_regular_file(ignored) || !is_within(real_path(entry->path()), problem.folder()) ||
        entry->file_size(ignored) > kMaxFileSize.bytes)
      continue;
    total.bytes += entry->file_size(ignored);
    if (total > kMaxSourceTotalSize) break;
    std::string text = decode_unless_binary(read_file(entry->path(), kMaxFileSize));
    if (entry->path().extension() == ".tex") text = latex_for_pandoc(text);
    files[entry->path().lexically_relative(folder)] = std::move(text);
  }
  return files;
}

// Parses a pandoc warning that it skipped a LaTeX command. Returns the command if the reader has lost some
// text with it, and an empty string if the command had no argument or affects only the layout.
std::string skipped_command(std::string_view warning) {
  constexpr std::string_view kSkipped = "Skipped '\\";
  const size_t start = warning.find(kSkipped);
  if (start == std::string_view::npos) return "";
  const std::string_view rest =
      warning.substr(start + kSkipped.size(), warning.rfind("' at ") - start - kSkipped.size());
  const std::string name(rest.begin(), std::ranges::find_if_not(rest, is_letter));
  const bool is_layout = has_item({"begin",          "end",
                                   "label",          "vspace",
                                   "hspace",         "usepackage",
                                   "setlength",      "setcounter",
                                   "addtolength",    "cline",
                                   "pagestyle",      "thispagestyle",
                                   "graphicspath",   "phantom",
                                   "color",          "rule",
                                   "usetikzlibrary", "selectlanguage",
                                   "lstset",         "lstdefinestyle",
                                   "newcolumntype",  "captionsetup",
                                   "enlargethispage"},
                                  name);
  return is_layout || !contains(rest, "{") || rest.ends_with("{}") ? "" : "\\" + name;
}

// Lists the content that the conversion lost, according to filter.lua and to pandoc's warnings.
Strings losses_in(const Conversion& conversion, const std::string& markdown) {
  const std::vector<std::string_view> filter_losses = split_lines(conversion.output("losses.txt"));
  std::set<std::string> losses(filter_losses.begin(), filter_losses.end());
  for (const std::string_view line : split_lines(conversion.result.message)) {
    if (contains(line, "Skipped '\\begin{tikzpicture}")) losses.insert("a TikZ picture");
    if (const std::string command = skipped_command(line); !command.empty())
      losses.insert("the text of " + command);
    constexpr std::string_view kMissingInclude = "Could not load include file ";
    const size_t at = line.find(kMissingInclude);
    if (at != std::string_view::npos && !contains(line, ".sty"))
      losses.insert("the file " + quote(split(line.substr(at + kMissingInclude.size()), ' ').front()));
  }
  if (contains(markdown, "[TABLE")) losses.insert("a table with paragraphs in its cells");
  return {losses.begin(), losses.end()};
}

// Returns whether an interactive example has nothing to show. A package may provide an input and an output to
// show instead of a conversation.
bool lacks_conversation(const Problem& problem, const PlannedTest& test) {
  return problem.is_conversation() && (!test.display || (!test.display->interaction && !test.display->input));
}

bool is_incomplete(const Problem& problem, const PlannedTest& test) {
  if (!test.is_example) return false;
  if (problem.is_conversation()) return lacks_conversation(problem, test);
  if (!std::holds_alternative<WrittenTest>(test.source) && !std::holds_alternative<StoredTest>(test.source))
    return true;
  return (problem.reference || test.solver) && !test.states_answer();
}

// Records the conversation between the reference and the interactor on a test. Throws JudgeError if the
// reference fails, or if there is no conversation that contestants may see.
std::string reference_conversation(Evaluator& evaluator, const PreparedProblem& prepared,
                                   const TestCase& test) {
  const Problem& problem = *prepared.source;
  if (!problem.included.empty())
    throw JudgeError("a recording would show what the grader is told, which solutions do not see");
  if (!problem.reference) throw JudgeError("there is no reference to record");
  Invocation reference;
  if (prepared.programs.reference) {
    reference = prepared.programs.reference->invocation();
  } else {
    const Build build =
        evaluator.build(ProblemSources(evaluator.languages, problem).solution(*problem.reference));
    if (!build.program) throw JudgeError("the reference does not compile");
    reference = {.program = build.program, .limits = reference_limits(problem.limits)};
  }
  std::string conversation;
  evaluator.cores.run_once(
      [&] { conversation = record_conversation(prepared, reference, test.load(), test.answer.blob()); });
  return conversation;
}

void add_conversation(Evaluator& evaluator, const PreparedProblem& prepared, const TestCase& prepared_test,
                      PlannedTest& test) try {
  ExampleDisplay display = test.display ? *test.display : ExampleDisplay();
  display.interaction = reference_conversation(evaluator, prepared, prepared_test);
  test.display = std::make_shared<const ExampleDisplay>(std::move(display));
} catch (const JudgeError& error) {
  evaluator.notify(
      fmt::format("{}: the example {} has no conversation to show, as {}; write one in {}",
                  prepared.source->name, test.name, error.what(),
                  prepared.source->format == Format::judge ? "its 'interaction'" : "the package"));
}

}  // namespace

void convert_latex(Evaluator& evaluator, Problem& problem) {
  StatementSource& statement = problem.statement;
  if (statement.markup != StatementSource::Markup::latex) return;
  std::string text = latex_for_pandoc(statement.text);
  for (const auto& constant : contains(text, "\\constant{") ? problem.package->constants : Variables())
    text = replace_all(text, "\\constant{" + constant.first + "}", "{{" + constant.first + "}}");
  FileSet files = files_beside_statement(problem);
  // BAPCtools runs LaTeX from the folder above the problem, so paths in its statements start with the
  // problem's folder. Remove that prefix.
  const std::string path_prefix = (problem.folder().filename() / statement.folder / "").native();
  text = replace_all(text, "{" + path_prefix, "{");
  files["judge-filter.lua"] = template_file("filter.lua");
  files["judge-statement.tex"] =
      template_file("macros.tex") + printable(problem.package->with_constants(text)) + "\n";
  try {
    const Conversion conversion = convert(evaluator.builder, "pandoc", files);
    statement.text = conversion.output("statement.md");
    statement.markup = StatementSource::Markup::markdown;
    Strings losses = losses_in(conversion, statement.text);
    if (contains(text, "constraints{")) losses.emplace_back("the values of some \\constraints");
    if (!losses.empty())
      evaluator.notify(
          fmt::format("{}: its statement is shown without {}", problem.name, abbreviated_list(losses, 5)));
  } catch (const UserError& error) {
    evaluator.notify(fmt::format("{}: its LaTeX is shown as source: {}", problem.name, error.what()));
  }
}

void add_time_limit(Evaluator& evaluator, Problem& problem) try {
  if (!problem.time_rule) return;
  const PreparedProblem prepared = prepare(evaluator, problem);
  problem.limits = prepared.limits;
  problem.time_rule = prepared.source->time_rule;
} catch (const std::runtime_error& error) {
  evaluator.notify(fmt::format("{}: its time limit cannot be derived: {}", problem.name, error.what()));
}

bool has_incomplete_examples(const Problem& problem) {
  return std::ranges::any_of(problem.tests,
                             [&](const PlannedTest& test) { return is_incomplete(problem, test); });
}

void complete_examples(Evaluator& evaluator, Problem& problem) try {
  if (!has_incomplete_examples(problem)) return;
  Problem only_examples = problem;
  std::erase_if(only_examples.tests, [&](const PlannedTest& test) { return !is_incomplete(problem, test); });
  only_examples.validators.clear();
  if (problem.is_conversation()) {
    use_accepted_as_reference(evaluator, only_examples);
  } else {
    only_examples.checkers.clear();
  }
  const PreparedProblem prepared =
      prepare(evaluator, std::move(only_examples), {.purpose = Purpose::writing});
  for (const TestCase& prepared_test : prepared.tests) {
    PlannedTest& test = *std::ranges::find(problem.tests, prepared_test.name, &PlannedTest::name);
    if (!std::holds_alternative<WrittenTest>(test.source))
      test.source = WrittenTest{prepared_test.input.text()};
    if (!problem.is_conversation() && (prepared_test.answer.size() > 0 || prepared.programs.reference))
      std::get<WrittenTest>(test.source).output = prepared_test.answer.text();
    if (lacks_conversation(problem, test)) add_conversation(evaluator, prepared, prepared_test, test);
  }
} catch (const std::runtime_error& error) {
  evaluator.notify(fmt::format("{}: some examples are shown without their {}: {}", problem.name,
                               problem.is_conversation() ? "conversation" : "output", error.what()));
}

}  // namespace judge
