#include "judge/statement/booklet.h"
#include <fmt/format.h>
#include <algorithm>
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/statement/converter.h"
#include "judge/statement/latex.h"
#include "judge/statement/statement.h"

namespace judge {

namespace {

// Returns a problem's letter: A, B, ..., Z, AA, AB and so on.
std::string letter_of(size_t index) {
  return (index < 26 ? "" : letter_of(index / 26 - 1)) + static_cast<char>('A' + index % 26);
}

bool fits_half_the_page(std::string_view text) {
  const std::vector<std::string_view> lines = split_lines(text);
  return lines.size() <= 35 && std::ranges::all_of(lines, [](std::string_view line) {
           return line.size() < kVerbatimWidth / 2 - 2;
         });
}

std::string sample_file(std::string_view text) {
  return text.empty() ? "\n" : folded_lines(printable(text), "↩\n");
}

// Returns the LaTeX for an example. Its verbatim texts are added to `files`, under names that start with
// `stem`.
std::string example_latex(const Example& example, const std::string& stem, FileSet& files) {
  std::string latex;
  for (size_t count = 0; const ConversationPart& part : example.conversation) {
    if (!part.heading.empty()) latex += fmt::format("\\subsection*{{{}}}\n", part.heading);
    latex += "\\conversation\n";
    for (const ConversationTurn& turn : part.turns) {
      const std::string file = fmt::format("{}-{}.turn", stem, ++count);
      files[file] = folded_lines(printable(turn.text), "↩\n", kVerbatimWidth * 3 / 4);
      latex += fmt::format("\\{}{{{}}}\n", turn.is_from_solution ? "turnwritten" : "turnread", file);
    }
  }
  if (example.input) files[stem + ".in"] = sample_file(*example.input);
  if (example.output) files[stem + ".out"] = sample_file(*example.output);
  if (example.input && example.output && fits_half_the_page(*example.input) &&
      fits_half_the_page(*example.output))
    return fmt::format("\\samples{{{0}.in}}{{{0}.out}}\n", stem);
  if (example.input) latex += fmt::format("\\sample{{Input}}{{{}.in}}\n", stem);
  if (example.output) latex += fmt::format("\\sample{{Output}}{{{}.out}}\n", stem);
  return latex;
}

// Returns the LaTeX for a statement. Its examples and pictures are added to `files`, below `folder`.
std::string problem_latex(Evaluator& evaluator, const Problem& problem, const std::string& heading,
                          const std::string& folder, FileSet& files) {
  const Statement statement = statement_of(problem);
  Pictures pictures(problem, Pictures::Target::tex, [&]() -> Builder& { return evaluator.builder; });
  std::string latex = fmt::format("\\problem{{{}}}{{{}}}\n\\graphicspath{{{{{}}}}}\n\n", latex_text(heading),
                                  latex_text(statement.limits), folder);
  const auto examples = std::ranges::count_if(
      statement.body, [](const auto& part) { return std::holds_alternative<Example>(part); });
  for (const auto& part : statement.body) {
    const auto* example = std::get_if<Example>(&part);
    if (example == nullptr) {
      latex += latex_from_markdown(std::get<std::string>(part), &pictures);
      continue;
    }
    latex +=
        examples > 1 ? fmt::format("\\section*{{Example {}}}\n", example->number) : "\\section*{Example}\n";
    latex += example_latex(*example, folder + std::to_string(example->number), files);
    latex += "\n" + latex_from_markdown(example->note, &pictures);
  }
  for (auto& [name, bytes] : pictures.files()) files[folder + name] = std::move(bytes);
  for (const std::string& notice : pictures.notices) evaluator.notify(problem.name + ": " + notice);
  // Turn each table into a longtable, which can break across pages.
  return replace_all(replace_all(latex, "\\begin{center}\n\\begin{tabular}", "\\begin{longtable}"),
                     "\\end{tabular}\n\\end{center}", "\\end{longtable}");
}

std::string cover_of(const std::vector<Problem>& problems, const std::string& title) {
  std::string rows;
  for (size_t index = 0; const Problem& problem : problems) {
    const bool has_limits = !problem.is_output_only();
    const bool knows_time_limit = has_limits && (!problem.time_rule || problem.has_derived_limit());
    const std::string time = knows_time_limit ? to_text(problem.limits.time) : "--";
    const std::string memory = has_limits ? to_text(problem.limits.memory) : "--";
    rows += fmt::format("{} & {} & {} & {} \\\\\n", letter_of(index++),
                        latex_text(truncated(problem.title, 60)), time, memory);
  }
  return fmt::format(
      "\\thispagestyle{{empty}}\\vspace*{{40mm}}{{\\centering\\Huge\\bfseries "
      "{}\\par}}\\vspace{{15mm}}\n\\begin{{longtable}}{{llrr}}\n\\hline & Problem & Time & Memory "
      "\\\\\n\\hline\n{}\\hline\n\\end{{longtable}}\n",
      latex_text(title.empty() ? "Problems" : title), rows);
}

// Throws a UserError that explains why LuaLaTeX failed, from the first error in its log. An error in a
// statement starts like "./3/statement.tex:12: ", and a later line that starts with "l." shows the text
// before the error.
[[noreturn]] void explain_failure(const Conversion& conversion, const std::vector<Problem>& problems) {
  const std::string& log = conversion.result.message;
  const std::vector<std::string_view> lines = split_lines(log);
  for (size_t index = 0; index < problems.size(); ++index) {
    const std::string start = fmt::format("./{}/statement.tex:", index);
    const auto error =
        std::ranges::find_if(lines, [&](std::string_view line) { return line.starts_with(start); });
    if (error == lines.end()) continue;
    const auto place =
        std::find_if(error, lines.end(), [](std::string_view line) { return line.starts_with("l."); });
    // For a missing file, TeX's error message says only "Emergency stop".
    const bool lacks_file = contains(*error, "Emergency stop") && contains(log, "not found");
    const std::string_view near = place != lines.end() ? place->substr(place->find(' ') + 1) : "";
    const std::string_view reason = lacks_file
                                        ? "the file is not found; TeX sees only the statement's pictures"
                                        : trim(error->substr(error->find(": ") + 1));
    const std::string location = near.empty() ? "" : fmt::format(", after \"{}\"", near);
    throw UserError({problems[index].file},
                    fmt::format("LaTeX cannot typeset the statement{}: {}", location, reason));
  }
  if (contains(log, "not found") || contains(log, "cannot be found") ||
      contains(log, "can't find the format"))
    throw UserError(
        "LaTeX lacks a file; install the packages texlive-luatex, texlive-latex-recommended and "
        "fonts-dejavu-core");
  throw UserError("LuaLaTeX failed: " + (log.starts_with("the compiler")
                                             ? std::string(lines.front())
                                             : log.substr(log.size() - std::min<size_t>(log.size(), 600))));
}

}  // namespace

std::string booklet_pdf(Evaluator& evaluator, const std::vector<Problem>& problems,
                        const std::string& title) {
  FileSet files{{"booklet.tex", template_file("booklet.tex")}};
  const bool has_cover = problems.size() > 1;
  std::string contents = fmt::format("\\newcommand{{\\booklettitle}}{{{}}}\n\\begin{{document}}\n{}",
                                     latex_text(title), has_cover ? cover_of(problems, title) : "");
  for (size_t index = 0; index < problems.size(); ++index) {
    const std::string folder = std::to_string(index) + "/";
    const std::string heading =
        (has_cover ? letter_of(index) + ". " : "") + printable_line(problems[index].title);
    files[folder + "statement.tex"] = problem_latex(evaluator, problems[index], heading, folder, files);
    contents += "\\input{" + folder + "statement.tex}\n";
  }
  files["contents.tex"] = contents + "\\end{document}\n";

  const Conversion conversion = convert(evaluator.builder, "lualatex", files);
  if (!conversion.result.succeeded) explain_failure(conversion, problems);
  constexpr std::string_view kMissing = "Missing character: There is no ";
  std::set<std::string> missing;
  for (const std::string_view line : split_lines(conversion.result.message)) {
    if (const size_t at = line.find(kMissing); at != std::string_view::npos)
      missing.emplace(split(line.substr(at + kMissing.size()), ' ').front());
  }
  if (!missing.empty())
    evaluator.notify("the PDF's fonts lack these characters: " +
                     abbreviated_list({missing.begin(), missing.end()}, 10));
  return conversion.output("booklet.pdf");
}

}  // namespace judge
