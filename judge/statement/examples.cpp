#include "judge/statement/examples.h"

#include <fmt/format.h>

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

constexpr Size kMaxDownloadedExample = mib(256);

// An example's input and output. Each is absent if contestants may not see it.
struct PublicFiles {
  std::optional<Blob> input;
  std::optional<Blob> output;
};

PublicFiles public_files_of(const Problem& problem, const PlannedTest& test) {
  const bool shows_input = shows_input_file(problem, test.display.get());
  const bool shows_answer = shows_answer_file(problem, test.display.get());
  PublicFiles files;
  if (const auto* written = std::get_if<WrittenTest>(&test.source)) {
    if (shows_input) files.input = written->input;
    if (shows_answer && written->output) files.output = *written->output;
  }
  const auto stored_file = [](const fs::path& file) {
    return !file.empty() ? std::optional(map_file(file, kMaxDownloadedExample)) : std::nullopt;
  };
  if (const auto* stored = std::get_if<StoredTest>(&test.source)) {
    if (shows_input) files.input = stored_file(stored->input);
    if (shows_answer && stored->answer) files.output = stored_file(*stored->answer);
  }
  if (!test.display) return files;
  if (test.display->input) files.input = *test.display->input;
  if (test.display->output && !test.display->output->empty()) files.output = *test.display->output;
  return files;
}

// Returns the tests that are examples. Examples that are only shown and never judged are inserted among them
// by name, as tests without files.
std::vector<PlannedTest> example_tests(const Problem& problem) {
  std::vector<PlannedTest> tests;
  std::ranges::copy_if(problem.tests, std::back_inserter(tests), &PlannedTest::is_example);
  for (const auto& entry : problem.unjudged_examples) {
    const auto later =
        std::ranges::find_if(tests, [&](const PlannedTest& test) { return test.name > entry.first; });
    tests.insert(later,
                 {.name = entry.first, .source = StoredTest(), .is_example = true, .display = entry.second});
  }
  return tests;
}

// Describes, in Markdown, the command-line arguments and files that a solution gets besides its standard
// input.
std::string note_on_other_inputs(const TestSettings& settings) {
  Strings arguments;
  for (const std::string& argument : settings.solution_arguments) arguments.push_back(shell_quote(argument));
  std::string note;
  if (!arguments.empty())
    note += "Its command-line arguments:\n\n    " + printable_line(join(arguments, " ")) + "\n\n";
  if (!settings.files.empty())
    note += "The files in its working folder:\n\n    " + printable_line(join(keys_of(settings.files), " ")) +
            "\n\n";
  return note;
}

std::vector<ConversationPart> parse_conversation(const Problem& problem, std::string_view interaction) {
  std::vector<ConversationPart> parts(1);
  for (const std::string_view line : split_lines(interaction)) {
    if (trim(line) == "---") parts.emplace_back();
    if (trim(line) == "---" || trim(line).empty()) continue;
    std::vector<ConversationTurn>& turns = parts.back().turns;
    // In a package, a line without '<' or '>' continues the previous turn.
    if (!line.starts_with('<') && !line.starts_with('>')) {
      if (turns.empty()) turns.emplace_back();
      turns.back().text.append(line).push_back('\n');
      continue;
    }
    const bool is_from_solution = line.starts_with('>');
    if (turns.empty() || turns.back().is_from_solution != is_from_solution)
      turns.push_back({is_from_solution});
    turns.back().text.append(line.substr(1)).push_back('\n');
  }
  for (size_t index = 0; index < parts.size() && parts.size() > 1; ++index) {
    parts[index].heading = problem.communication() != nullptr ? fmt::format("Process {}", index)
                                                              : fmt::format("Pass {}", index + 1);
  }
  return parts;
}

}  // namespace

std::optional<Example> example_of(const Problem& problem, const PlannedTest& test) {
  if (!test.is_example) return std::nullopt;
  Example example;
  if (const auto* written = std::get_if<WrittenTest>(&test.source)) example.note = written->note;
  if (test.settings) example.note += note_on_other_inputs(*test.settings);
  const auto shown = [&](const std::optional<Blob>& text,
                         std::string_view what) -> std::optional<std::string> {
    if (!text) return std::nullopt;
    if (text->size() <= kMaxExampleSize.bytes) return decode_text(*text);
    example.note +=
        fmt::format("{}Its {} is too large to show here.", example.note.empty() ? "" : "\n\n", what);
    return std::nullopt;
  };
  if (test.display && test.display->interaction) {
    example.interaction = shown(Blob(*test.display->interaction), "conversation");
    if (example.interaction) example.conversation = parse_conversation(problem, *example.interaction);
    return example;
  }
  const PublicFiles files = public_files_of(problem, test);
  if (!files.input && !files.output) return std::nullopt;
  example.input = shown(files.input, "input");
  example.output = shown(files.output, "output");
  return example;
}

std::vector<Example> examples_of(const Problem& problem) {
  std::vector<Example> examples;
  for (const PlannedTest& test : example_tests(problem)) {
    std::optional<Example> example = example_of(problem, test);
    if (!example) continue;
    example->number = examples.size() + 1;
    examples.push_back(std::move(*example));
  }
  return examples;
}

std::string one_side_of(const std::vector<ConversationPart>& conversation, bool of_solution) {
  std::string text;
  for (const ConversationPart& part : conversation) {
    for (const ConversationTurn& turn : part.turns) {
      if (turn.is_from_solution == of_solution) text += turn.text;
    }
  }
  return text;
}

BlobSet example_downloads(const Problem& problem) {
  BlobSet downloads;
  size_t number = 0;
  for (const PlannedTest& test : example_tests(problem)) {
    PublicFiles files = public_files_of(problem, test);
    const ExampleDisplay display = test.display ? *test.display : ExampleDisplay();
    if (display.download_input) files.input = *display.download_input;
    if (display.download_output) files.output = *display.download_output;
    if (!files.input && !files.output && !display.interaction) continue;
    const std::string stem = std::to_string(++number);
    if (files.input) downloads[stem + ".in"] = *files.input;
    if (files.output) downloads[stem + ".ans"] = *files.output;
    for (const auto& [name, file] : test.settings ? test.settings->files : NamedFiles())
      downloads[fmt::format("{}.files/{}", stem, name)] = map_file(file, kMaxDownloadedExample);
    if (display.interaction) downloads[stem + ".interaction"] = *display.interaction;
  }
  return downloads;
}

}  // namespace judge
