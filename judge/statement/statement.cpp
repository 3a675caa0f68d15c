// Assembles a statement. Outline splits the author's Markdown into sections at the headings that it
// recognises, such as "Input" or "Scoring". statement_of() then adds generated text to the right section,
// creating the section if the author has none, and finally places the examples between the sections.

#include "judge/statement/statement.h"
#include <fmt/format.h>
#include <algorithm>
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/statement/describe.h"
#include "judge/statement/markdown.h"

namespace judge {

namespace {

// The kinds of section, in the order in which a statement has them.
enum class Part { story, input, output, subtasks, notes };

struct Section {
  Part part = Part::story;
  std::string text;
  // The maximum number of examples that the author has asked to place before this section.
  size_t examples_before = 0;
};

// A {{nextsample}} or {{remainingsamples}} in a line of the statement, and how many examples it places.
struct ExampleMark {
  size_t at = 0;
  std::string_view command;
  size_t count = 0;
};

// Returns the first mark in the line that is not inside inline code.
std::optional<ExampleMark> find_example_mark(std::string_view line) {
  constexpr std::string_view kNext = "{{nextsample}}";
  constexpr std::string_view kRemaining = "{{remainingsamples}}";
  bool in_code = false;
  for (size_t at = 0; at < line.size(); ++at) {
    in_code ^= line[at] == '`';
    if (in_code || line[at] != '{') continue;
    if (line.substr(at).starts_with(kNext)) return ExampleMark{at, kNext, 1};
    if (line.substr(at).starts_with(kRemaining)) return ExampleMark{at, kRemaining, kMaxTests};
  }
  return std::nullopt;
}

// Replaces each | inside a formula with \vert, since in a table row the bars of $|x|$ would end the cell.
std::string without_bars_in_math(std::string_view row) {
  std::string text;
  for (size_t open = row.find('$'); open != std::string_view::npos; open = row.find('$')) {
    const size_t close = row.find('$', open + 1);
    const bool is_math = close != std::string_view::npos && (open == 0 || row[open - 1] != '\\') &&
                         !is_space(row[open + 1]) && !is_space(row[close - 1]);
    text += row.substr(0, open + 1);
    if (is_math)
      text +=
          replace_all(replace_all(row.substr(open + 1, close - open), "\\|", "\\Vert{}"), "|", "\\vert{}");
    row.remove_prefix((is_math ? close : open) + 1);
  }
  return text.append(row);
}

// Returns the kind of section that a line starts, if the line is a known title written as a heading or in
// bold. `next` is the following line, which may underline the heading.
std::optional<Part> part_begun_by(std::string_view line, std::string_view next) {
  static const std::map<Part, Strings> kHeadings{
      {Part::input,
       {"input", "the input", "входные данные", "Входные данные", "Формат входных данных", "entrada",
        "eingabe", "dati di input"}},
      {Part::output,
       {"output", "the output", "interaction", "Выходные данные", "Формат выходных данных", "salida", "saída",
        "ausgabe", "dati di output"}},
      {Part::subtasks, {"subtasks", "scoring", "grading"}},
      {Part::notes, {"note", "notes", "explanation", "sample explanation", "hint", "hints", "Примечание"}}};
  const bool is_underlined = next.size() > 2 && next.find_first_not_of("=-") == std::string_view::npos;
  if (!line.starts_with('#') && !(line.starts_with("**") && line.ends_with("**")) && !is_underlined)
    return std::nullopt;
  std::string title = lower_case(line);
  std::erase_if(title, [](char c) { return contains("#*:.", {&c, 1}); });
  for (const char* ending : {" format", " specification", " protocol"})
    title = replace_all(title, ending, "");
  for (const auto& [part, headings] : kHeadings) {
    if (has_item(headings, trim(title))) return part;
  }
  return std::nullopt;
}

// The author's Markdown, split into sections so that generated text and examples can be inserted.
class Outline {
 public:
  explicit Outline(std::string_view markdown) : sections_(1) {
    const std::vector<std::string_view> lines = split_lines(markdown);
    bool in_code = false;
    // The level of the last recognised heading. Any heading at that level or above starts a new section.
    size_t level = 0;
    for (size_t index = 0; index < lines.size(); ++index) {
      const std::string_view line = trim(lines[index]);
      in_code ^= line.starts_with("```") || line.starts_with("~~~");
      const std::string_view next_line = index + 1 < lines.size() ? trim(lines[index + 1]) : "";
      const auto part =
          in_code || lines[index].starts_with("    ") ? std::nullopt : part_begun_by(line, next_line);
      const size_t marks = in_code ? 0 : std::min(line.find_first_not_of('#'), line.size());
      if (part) level = marks;
      if (part || (marks > 0 && marks <= level)) sections_.push_back({part.value_or(sections_.back().part)});
      const std::string_view rest = in_code ? lines[index] : split_at_example_marks(lines[index]);
      sections_.back()
          .text.append(!in_code && line.starts_with('|') ? without_bars_in_math(rest) : std::string(rest))
          .push_back('\n');
    }
  }

  [[nodiscard]] bool has(Part part) const { return std::ranges::count(sections_, part, &Section::part) > 0; }

  // Appends the text to the author's first section of this kind. If there is none, adds a section with
  // `heading` before the first section that should follow it.
  void add(Part part, std::string_view heading, const std::string& text) {
    auto place = std::ranges::find(sections_, part, &Section::part);
    if (place == sections_.end()) {
      place = sections_.insert(
          std::ranges::find_if(sections_, [&](const Section& other) { return other.part > part; }),
          {part, fmt::format("\n## {}\n", heading)});
    }
    place->text =
        with_final_newline(std::string(place->text.substr(0, place->text.find_last_not_of('\n') + 1))) +
        "\n" + text + "\n";
  }

  // Writes the sections and the examples into the statement's body. If the author has placed no examples,
  // they go before the closing notes.
  void fill(Statement& statement, std::vector<Example> examples) const {
    auto closing = sections_.end();
    const bool has_marks = std::ranges::max(sections_, {}, &Section::examples_before).examples_before > 0;
    while (!has_marks && std::prev(closing)->part == Part::notes) --closing;
    auto next = examples.begin();
    const auto place_examples = [&](size_t count) {
      for (; count > 0 && next != examples.end(); --count) statement.body.emplace_back(std::move(*next++));
    };
    for (auto section = sections_.begin(); section != sections_.end(); ++section) {
      place_examples(section == closing ? examples.size() : section->examples_before);
      if (trim(section->text).empty()) continue;
      // Consecutive sections are joined into one text, since one of them may define a link that another uses.
      if (statement.body.empty() || std::holds_alternative<Example>(statement.body.back()))
        statement.body.emplace_back(std::string());
      const size_t start = section->text.find_first_not_of('\n');
      std::get<std::string>(statement.body.back()) +=
          "\n" + section->text.substr(start, section->text.find_last_not_of('\n') + 1 - start) + "\n";
    }
    place_examples(examples.size());
  }

 private:
  // Starts a new section at each example mark in the line, and returns the text after the last mark.
  std::string_view split_at_example_marks(std::string_view line) {
    while (const std::optional<ExampleMark> mark = find_example_mark(line)) {
      sections_.back().text.append(line.substr(0, mark->at));
      sections_.push_back({sections_.back().part, "", mark->count});
      line = trim(line.substr(mark->at + mark->command.size()));
    }
    return line;
  }

  std::vector<Section> sections_;
};

// Returns the section that gives the signature of the method to write, in each language. `described` says
// whether the input is described too, in which case an ordinary program is also accepted.
std::string render_function(const Signature& function, bool described) {
  Strings cpp;
  Strings java;
  Strings python{"self"};
  for (const Parameter& parameter : function.parameters) {
    cpp.push_back(parameter.type.in_cpp() + " " + parameter.name);
    java.push_back(parameter.type.in_java() + " " + parameter.name);
    python.push_back(parameter.name);
  }
  std::string text = "\n## Solution\n\nWrite ";
  if (described) text += "a program that reads the input and prints the answer, or ";
  text += fmt::format("a class `{}` with this public method:\n\n", function.class_name);
  const std::string cpp_result = function.changed_parameter ? "void" : function.return_type.in_cpp();
  const std::string java_result = function.changed_parameter ? "void" : function.return_type.in_java();
  text += fmt::format("    C++     {} {}({})\n", cpp_result, function.method, join(cpp, ", "));
  text += fmt::format("    Java    {} {}({})\n", java_result, function.method, join(java, ", "));
  text += fmt::format("    Python  def {}({})\n", function.method, join(python, ", "));
  if (function.changed_parameter)
    text += "\nIt leaves its result in `" + function.parameters.at(*function.changed_parameter).name + "`.\n";
  return text;
}

// Escapes the characters that are special in Markdown.
std::string markdown_escaped(std::string_view text) {
  std::string escaped;
  for (const char c : text) escaped.append(contains("\\`*_[]<>|$&~", {&c, 1}) ? "\\" : "").push_back(c);
  return escaped;
}

std::string subtask_row(const Problem& problem, size_t index,
                        const std::map<size_t, std::set<size_t>>& included) {
  const Group& group = problem.groups[index];
  const auto names_of = [&](const auto& groups) {
    Strings names;
    for (const size_t other : groups) names.push_back(markdown_escaped(problem.groups[other].name));
    return join(names, ", ");
  };
  Strings sentences{problem.input ? describe(*problem.input, problem.ranges_of(index)) : "",
                    replace_all(without_bars_in_math(replace_all(group.description, "\n", " ")), "|", "\\|")};
  std::erase(sentences, "");

  if (sentences.empty() && problem.input && !group.has_validator)
    sentences.emplace_back("No further constraints");
  if (included.contains(index)) sentences.push_back("Includes the tests of " + names_of(included.at(index)));
  if (!group.needs.empty()) sentences.push_back("Needs " + names_of(group.needs));
  for (std::string& sentence : sentences) sentence += sentence.ends_with('.') ? "" : ".";
  return fmt::format("| {} | {:g} | {} |\n", markdown_escaped(group.name), group.points,
                     join(sentences, " "));
}

std::string subtask_table(const Problem& problem) {
  std::map<size_t, std::set<size_t>> included;
  for (const PlannedTest& test : problem.tests) {
    for (const size_t group : test.also_in) included[group].insert(test.group);
  }
  std::string rows;
  Strings shared;
  size_t count = 0;
  for (size_t index = 0; index < problem.groups.size(); ++index) {
    const Group& group = problem.groups[index];
    if (group.points == 0) continue;
    ++count;
    rows += subtask_row(problem, index, included);
    if (group.scores_each_test) shared.push_back(markdown_escaped(group.name));
  }
  std::string rule = "A subtask scores only if all its tests pass";
  if (shared.size() == count) {
    rule = "A subtask's points are shared among its tests.";
  } else if (shared.empty()) {
    rule += ".";
  } else {
    rule += ", but the points of " + join(shared, ", ") + " are shared among its tests.";
  }
  return "| Subtask | Points | Constraints |\n|---|--:|---|\n" + rows + "\n" + rule;
}

// Returns paragraphs that tell a contestant how a solution is run, if it is not an ordinary program on the
// standard streams.
Strings task_notes(const Problem& problem) {
  Strings notes;
  if (problem.needs_grader) {
    std::set<std::string> headers;
    for (const auto& entry : problem.included) {
      for (const auto& file : entry.second.files) {
        if (is_header(file.first)) headers.insert("`" + file.first + "`");
      }
    }
    notes.push_back(
        "Your solution is linked with a grader, which has the main function and does the input and output." +
        (headers.empty() ? "" : " In C++, include " + join({headers.begin(), headers.end()}, " and ") + "."));
  }
  const task::Communication* rules = problem.communication();
  if (rules != nullptr && rules->processes > 1 &&
      rules->channels != task::Communication::Channels::on_demand) {
    std::string note =
        fmt::format("On each test your solution runs as {} processes that share nothing. ", rules->processes);
    note += rules->shares_time_limit ? "Together they have to keep to the time limit."
                                     : "Each has the time limit to itself.";
    if (problem.included.empty()) note += " The last argument of each is its number, from 0.";
    notes.push_back(std::move(note));
  }
  if (rules != nullptr && rules->channels == task::Communication::Channels::files && problem.included.empty())
    notes.emplace_back(
        "Do not use the standard streams: read the file that your first argument names, and write the one "
        "that the second names.");
  if (problem.interactor() != nullptr && problem.included.empty())
    notes.emplace_back("This problem is interactive: flush your output after each line.");
  if (problem.is_output_only()) {
    const auto first = std::ranges::find_if(
        problem.tests, [](const PlannedTest& test) { return !test.settings->output_name.empty(); });
    if (first != problem.tests.end())
      notes.push_back("Hand in no program, but a folder or zip with an output for each input, named like `" +
                      first->settings->output_name + "`.");
  } else if (problem.settings) {
    if (!problem.settings->input_file.empty())
      notes.push_back("Read the file `" + problem.settings->input_file + "`.");
    if (!problem.settings->output_file.empty())
      notes.push_back("Write the file `" + problem.settings->output_file + "`.");
  }
  return notes;
}

std::string limits_line(const Problem& problem) {
  if (problem.is_output_only()) return "Output only.";
  const bool is_unknown = problem.time_rule && !problem.has_derived_limit();
  const std::string time = is_unknown ? "derived from the accepted solutions" : to_text(problem.limits.time);
  return fmt::format("Time limit: {}. Memory limit: {}.", time, to_text(problem.limits.memory));
}

// Returns the heading for the input's description, which names the program that reads the input if that is
// not the solution.
const char* input_heading(const Problem& problem) {
  if (problem.communication() != nullptr) return "The manager's input";
  if (problem.interactor() != nullptr) return "The interactor's input";
  return problem.needs_grader ? "The grader's input" : "Input";
}

}  // namespace

Statement statement_of(const Problem& problem) {
  Statement statement;
  statement.limits = limits_line(problem);
  Outline outline(with_numbered_footnotes(problem.statement.text));
  for (const std::string& note : task_notes(problem)) outline.add(Part::story, "", note);
  if (const std::optional<double> tolerance = problem.comparison.tolerance;
      tolerance && problem.checkers.empty())
    outline.add(
        outline.has(Part::output) ? Part::output : Part::story, "",
        fmt::format("A number is right if its absolute or relative error is at most {}.", *tolerance));
  // A package that this judge has exported already has the input's description and the subtasks in its text.
  const bool is_native_format = problem.format == Format::judge;
  if (problem.input && (is_native_format || !contains(problem.statement.text, "A line with")))
    outline.add(Part::input, input_heading(problem), describe(*problem.input, input::Notation::tex));
  if (problem.promise)
    outline.add(outline.has(Part::input) ? Part::input : Part::story, "", problem.promise->in_words());
  if (problem.function() != nullptr) {
    Part preceding = Part::story;
    if (outline.has(Part::input)) preceding = Part::input;
    if (outline.has(Part::output)) preceding = Part::output;
    outline.add(preceding, "", render_function(*problem.function(), problem.input != nullptr).substr(1));
  }
  if (has_points(problem.groups) &&
      (is_native_format || problem.format == Format::cms || !outline.has(Part::subtasks)))
    outline.add(Part::subtasks, "Subtasks", subtask_table(problem));
  outline.fill(statement, examples_of(problem));
  return statement;
}

}  // namespace judge
