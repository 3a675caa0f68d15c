#include "judge/commands/run/suggestions.h"

#include <algorithm>

#include "judge/core/support/text.h"
#include "judge/core/toolchain/source_scan.h"

namespace judge {
namespace {

// Those that could be a file's name, or a part of one.
Strings names_in_quotes(const Sources& sources) {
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

// Empty if there is none. USACO's solutions often put it together from the problem's name and an extension.
std::string file_among(const Strings& names, const std::string& side) {
  const auto is_it = [&](const std::string& name) {
    const std::string lower = lower_case(name);
    return lower.ends_with("." + side) || (lower.starts_with(side) && lower.ends_with(".txt"));
  };
  const auto found = std::ranges::find_if(names, is_it);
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
  const Strings names = names_in_quotes(sources);
  const std::string input = settings.input_file.empty() ? file_among(names, "in") : "";
  const std::string output = settings.output_file.empty() ? file_among(names, "out") : "";
  if (failure->evidence->output.total_lines > 0 && (input.empty() || !output.empty())) return;
  if (!input.empty() || !output.empty()) {
    judgement.notes.push_back("it seems to use files; if the problem does, add" +
                              (input.empty() ? "" : " --input-file " + input) +
                              (output.empty() ? "" : " --output-file " + output));
  }
}

}  // namespace judge
