#include <fmt/core.h>

#include "judge/core/formats/load.h"
#include "judge/core/support/text.h"
#include "judge/install/command_reference.h"

namespace judge::install {
namespace {

using cli::Argument;

// The completions that a shell offers for the value of an argument.
struct Completions {
  // Fixed words, separated by spaces.
  std::string words;
  // Whether file names are offered too.
  bool files = false;
};

Completions completions_for(const Argument& argument) {
  if (!argument.choices.empty()) return {join(argument.choices, " ")};
  if (argument.name == "PROBLEM" || argument.name == "PATHS")
    return {join(bundled_problem_names(), " "), true};
  if (argument.name.starts_with("--language")) {
    LanguageTable table;
    table.extend(built_in_languages());
    return {join(table.ids(), " ")};
  }
  return {"", argument.is_positional() || has_item(Strings{"FILE", "DIR", "PATH"}, argument.value)};
}

std::vector<Argument> options_of(const cli::Command& command) {
  std::vector<Argument> options = command.arguments;
  std::erase_if(options, std::mem_fn(&Argument::is_positional));
  options.insert(options.end(), cli::kCommonArguments.begin(), cli::kCommonArguments.end());
  options.push_back({"--help", "Describe the command"});
  return options;
}

// Merges the completions of all of a command's positional arguments, since the scripts do not track which one
// is being typed.
Completions positional_completions(const cli::Command& command) {
  Completions merged;
  for (const Argument& argument : command.arguments) {
    if (!argument.is_positional()) continue;
    const Completions next = completions_for(argument);
    merged = {merged.words + next.words, merged.files || next.files};
  }
  return merged;
}

std::string bash_assignments(const Completions& completions) {
  return fmt::format("words='{}' files={}", completions.words, completions.files ? "yes" : "");
}

std::string zsh_action(const Completions& completions) {
  if (completions.words.empty()) return completions.files ? "_files" : " ";
  return completions.files ? fmt::format("{{_alternative \"names:bundled problem:({})\" files:file:_files}}",
                                         completions.words)
                           : "(" + completions.words + ")";
}

std::string fish_options(const Completions& completions) {
  std::string options = completions.files ? " -F" : "";
  if (!completions.words.empty()) options += " -a " + shell_quote(completions.words);
  return options;
}

}  // namespace

std::string bash_completion(const Commands& commands) {
  Strings names;
  std::string cases;
  for (const cli::Command& command : commands) {
    names.push_back(command.name);
    Strings flags;
    for (const Argument& option : options_of(command)) {
      for (const std::string_view flag : split(option.name, ',')) {
        flags.emplace_back(flag);
        if (!option.value.empty())
          cases += fmt::format("    '{} {} '*) {} ;;\n", command.name, flag,
                               bash_assignments(completions_for(option)));
      }
    }
    cases += fmt::format("    '{} '*' -') {} ;;\n", command.name, bash_assignments({join(flags, " ")}));
    cases +=
        fmt::format("    '{} '*) {} ;;\n", command.name, bash_assignments(positional_completions(command)));
  }
  return fmt::format(R"sh(_judge() {{
  local command='' word words='' files='' current=$2 previous=$3
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    [[ -n $command || ' {0} ' != *" $word "* ]] || command=$word
  done
  [[ $previous != = ]] || previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  case "$command $previous ${{current:0:1}}" in
{1}    *) words='{0} --help --version' ;;
  esac
  mapfile -t COMPREPLY < <(
    compgen -W "$words" -- "$current"
    [[ -z $files ]] || compgen -f -- "$current"
  )
  [[ -z $files ]] || compopt -o filenames 2>/dev/null
  return 0
}}
complete -F _judge judge
)sh",
                     join(names, " "), cases);
}

std::string zsh_completion(const Commands& commands) {
  std::string names;
  std::string cases;
  for (const cli::Command& command : commands) {
    names += "    " +
             shell_quote(command.name + ":" + std::string(cli::find_command(command.name)->summary)) + "\n";
    cases += "  " + command.name + ") _arguments";
    for (const Argument& option : options_of(command)) {
      const std::string value =
          option.value.empty() ? "" : ":" + option.value + ":" + zsh_action(completions_for(option));
      for (const std::string_view flag : split(option.name, ',')) {
        cases += " \\\n    " + shell_quote(fmt::format("{}{}[{}]{}", option.repeats() ? "*" : "", flag,
                                                       replace_all(option.help, "]", "\\]"), value));
      }
    }
    cases += " \\\n    " + shell_quote("*:argument:" + zsh_action(positional_completions(command))) + " ;;\n";
  }
  return fmt::format(R"sh(#compdef judge
if ((CURRENT == 2)); then
  local -a subcommands=(
{}  )
  _describe command subcommands
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                     names, cases);
}

std::string fish_completion(const Commands& commands) {
  std::string text = "complete -c judge -f\n";
  for (const cli::Command& command : commands) {
    text += fmt::format("complete -c judge -n __fish_use_subcommand -a {} -d {}\n", command.name,
                        shell_quote(std::string(cli::find_command(command.name)->summary)));
    const std::string start =
        fmt::format("complete -c judge -n '__fish_seen_subcommand_from {}'", command.name);
    text += start + fish_options(positional_completions(command)) + "\n";
    for (const Argument& option : options_of(command)) {
      text += start;
      for (const std::string_view flag : split(option.name, ','))
        text += flag.starts_with("--") ? fmt::format(" -l {}", flag.substr(2))
                                       : fmt::format(" -s {}", flag.substr(1));
      const Completions completions = completions_for(option);
      if (!option.value.empty()) text += (completions.files ? " -r" : " -x") + fish_options(completions);
      text += " -d " + shell_quote(option.help) + "\n";
    }
  }
  return text;
}

}  // namespace judge::install
