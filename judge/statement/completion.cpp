#include "judge/statement/completion.h"
#include <fmt/format.h>
#include <algorithm>
#include "judge/prepare/prepare.h"
#include "judge/statement/converter.h"
#include "judge/statement/statement.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {

namespace {

// The texts that it might read in.
FileSet files_beside_statement(const Problem& problem) {
  constexpr Size kLargest = mib(1);
  const fs::path folder = real_path(problem.folder() / problem.statement.folder);
  FileSet files;
  Size total;
  std::error_code error;
  size_t seen = 0;
  for (fs::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end && ++seen < kMostSourceFiles; entry.increment(error)) {
    std::error_code ignored;
    if (!entry->is_regular_file(ignored) || !is_within(real_path(entry->path()), problem.folder()) ||
        entry->file_size(ignored) > kLargest.bytes)
      continue;
    if ((total.bytes += entry->file_size(ignored)) > kLargestSourceTotal.bytes) break;
    files[entry->path().lexically_relative(folder)] =
        decode_unless_binary(read_file(entry->path(), kLargest));
  }
  return files;
}

// The command that a remark of pandoc's is about, if that had words in it and does more than lay them out.
std::string skipped_command(std::string_view remark) {
  constexpr std::string_view kSkipped = "Skipped '\\";
  const size_t start = remark.find(kSkipped);
  if (start == std::string_view::npos) return "";
  const std::string_view rest =
      remark.substr(start + kSkipped.size(), remark.rfind("' at ") - start - kSkipped.size());
  const std::string name(rest.begin(), std::ranges::find_if_not(rest, is_letter));
  const bool is_layout =
      lists({"begin", "end", "label", "vspace", "hspace", "usepackage", "setlength", "setcounter",
             "addtolength", "cline", "pagestyle", "thispagestyle", "graphicspath", "phantom", "color", "rule",
             "usetikzlibrary", "selectlanguage"},
            name);
  return is_layout || !contains(rest, "{") || rest.ends_with("{}") ? "" : "\\" + name;
}

// Those of pandoc's remarks that mean a loss of content.
Words losses_in(const Conversion& conversion, const std::string& markdown) {
  std::set<std::string> losses;
  for (const std::string_view line : split_lines(conversion.result.message)) {
    if (contains(line, "Skipped '\\begin{tikzpicture}")) losses.insert("a TikZ picture");
    if (const std::string command = skipped_command(line); !command.empty())
      losses.insert("the text of " + command);
    if (const size_t at = line.find("Could not load include file ");
        at != std::string_view::npos && !contains(line, ".sty"))
      losses.insert("the file " + quote(split(line.substr(at + 28), ' ').front()));
  }
  if (contains(markdown, "[TABLE")) losses.insert("a table with paragraphs in its cells");
  return {losses.begin(), losses.end()};
}

}  // namespace

void convert_latex(Evaluator& evaluator, Problem& problem) {
  StatementSource& statement = problem.statement;
  if (statement.markup != StatementSource::Markup::latex) return;
  // Codeforces writes $$$x$$$.
  std::string text = replace_all(statement.text, "$$$", "$");
  for (const auto& constant : contains(text, "\\constant{") ? problem.package->constants : Variables())
    text = replace_all(text, "\\constant{" + constant.first + "}", "{{" + constant.first + "}}");
  FileSet files = files_beside_statement(problem);
  files["judge-statement.tex"] =
      template_file("macros.tex") + printable(problem.package->with_constants(text)) + "\n";
  try {
    const Conversion conversion = convert(evaluator.builder, "pandoc", files);
    statement.text = conversion.output("statement.md");
    statement.markup = StatementSource::Markup::markdown;
    Words losses = losses_in(conversion, statement.text);
    if (contains(text, "constraints{")) losses.emplace_back("the values of some \\constraints");
    if (!losses.empty())
      evaluator.notify(
          fmt::format("{}: its statement is shown without {}", problem.name, first_few(losses, 5)));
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

bool lacks_example_outputs(const Problem& problem) {
  const auto lacks = [](const PlannedTest& test) { return test.is_example && !test.states_answer(); };
  return problem.reference && !problem.is_dialogue() && std::ranges::any_of(problem.tests, lacks);
}

void add_example_outputs(Evaluator& evaluator, Problem& problem) try {
  if (!lacks_example_outputs(problem)) return;
  Problem only_examples = problem;
  std::erase_if(only_examples.tests,
                [](const PlannedTest& test) { return !test.is_example || test.states_answer(); });
  only_examples.checkers.clear();
  only_examples.validators.clear();
  const PreparedProblem prepared =
      prepare(evaluator, std::move(only_examples), {.purpose = Purpose::writing});
  for (const TestCase& made : prepared.tests) {
    auto& source = std::ranges::find(problem.tests, made.name, &PlannedTest::name)->source;
    if (std::max(made.input.size(), made.answer.size()) > kLargestExample.bytes) continue;
    if (!std::holds_alternative<WrittenTest>(source)) source = WrittenTest{made.input.text()};
    std::get<WrittenTest>(source).output = made.answer.text();
  }
} catch (const std::runtime_error& error) {
  evaluator.notify(
      fmt::format("{}: some examples are shown without their output: {}", problem.name, error.what()));
}

}  // namespace judge
