#include "judge/commands/run/suggestions.h"

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {
namespace {

// Returns the string literals in the main source file that could be a file name or a part of one.
Strings file_like_literals(const Sources& sources) {
  const std::string& text = sources.files.at(sources.source);
  const Syntax syntax = sources.language->syntax;
  const std::string code = blank_comments_and_literals(text, syntax == Syntax::python ? syntax : Syntax::c);
  const auto is_plain = [](char c) { return is_word_character(c) || c == '.' || c == '-'; };
  Strings names;
  for (size_t open = code.find_first_of("\"'"); open != std::string::npos;) {
    const size_t close = code.find(code[open], open + 1);
    if (close == std::string::npos) break;
    const std::string name = text.substr(open + 1, close - open - 1);
    if (name.size() > 1 && std::ranges::all_of(name, is_plain)) names.push_back(name);
    open = code.find_first_of("\"'", close + 1);
  }
  return names;
}

// Guesses the name of the solution's input or output file from its string literals. `side` is "in" or "out".
// Returns an empty string if no literal fits. USACO solutions often build the name from two literals, the
// problem's name and an extension.
std::string guess_file_name(const Strings& names, const std::string& side) {
  const auto is_file_name = [&](const std::string& name) {
    const std::string lower = lower_case(name);
    return lower.ends_with("." + side) || (lower.starts_with(side) && lower.ends_with(".txt"));
  };
  const auto found = std::ranges::find_if(names, is_file_name);
  if (found == names.end()) return "";
  if (!found->starts_with('.')) return *found;
  const auto stem = std::ranges::find_if(names, [](const std::string& name) {
    return is_identifier(name) && name == lower_case(name) && !name.starts_with('_');
  });
  return (stem != names.end() ? *stem : "NAME") + *found;
}

}  // namespace

void suggest_flags(const Problem& problem, const Sources& sources, Judgement& judgement) {
  const TestResult* failure = judgement.first_failure();
  if (failure != nullptr && failure->only_case_differs)
    judgement.notes.emplace_back("if the problem allows any case, add --ignore-case");
  if (failure == nullptr && !judgement.unjudged.empty()) failure = &judgement.unjudged.front();
  if (failure == nullptr || !failure->evidence || problem.is_conversation() || sources.signature ||
      !sources.files.contains(sources.source))
    return;
  const TestSettings settings = problem.settings ? *problem.settings : TestSettings();
  const Strings names = file_like_literals(sources);
  const std::string input = settings.input_file.empty() ? guess_file_name(names, "in") : "";
  const std::string output = settings.output_file.empty() ? guess_file_name(names, "out") : "";
  // A solution that printed something is suspected only if it names an input file and no output file.
  if (failure->evidence->output.total_lines > 0 && (input.empty() || !output.empty())) return;
  if (input.empty() && output.empty()) return;
  std::string note = "it seems to use files; if the problem does, add";
  if (!input.empty()) note += " --input-file " + input;
  if (!output.empty()) note += " --output-file " + output;
  judgement.notes.push_back(std::move(note));
}

}  // namespace judge
