#include <fmt/core.h>

#include "judge/core/formats/load.h"
#include "judge/core/support/text.h"
#include "judge/install/command_reference.h"

namespace judge::install {
namespace {

using cli::Argument;

// What to offer for an argument's value.
struct Offer {
  std::string words;
  bool files = false;
};

Offer offer_for(const Argument& argument) {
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

// One offer serves all of a command's positional arguments.
Offer positional_offer(const cli::Command& command) {
  Offer all;
  for (const Argument& argument : command.arguments) {
    if (!argument.is_positional()) continue;
    const Offer one = offer_for(argument);
    all = {all.words + one.words, all.files || one.files};
  }
  return all;
}

std::string bash_offer(const Offer& offer) {
  return fmt::format("words='{}' files={}", offer.words, offer.files ? "yes" : "");
}

std::string zsh_action(const Offer& offer) {
  if (offer.words.empty()) return offer.files ? "_files" : " ";
  return offer.files
             ? fmt::format("{{_alternative \"names:bundled problem:({})\" files:file:_files}}", offer.words)
             : "(" + offer.words + ")";
}

std::string fish_offer(const Offer& offer) {
  return std::string(offer.files ? " -F" : "") +
         (offer.words.empty() ? "" : " -a " + shell_quote(offer.words));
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
          cases += fmt::format("    '{} {} '*) {} ;;\n", command.name, flag, bash_offer(offer_for(option)));
      }
    }
    cases += fmt::format("    '{} '*' -') {} ;;\n", command.name, bash_offer({join(flags, " ")}));
    cases += fmt::format("    '{} '*) {} ;;\n", command.name, bash_offer(positional_offer(command)));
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
          option.value.empty() ? "" : ":" + option.value + ":" + zsh_action(offer_for(option));
      for (const std::string_view flag : split(option.name, ',')) {
        cases += " \\\n    " + shell_quote(fmt::format("{}{}[{}]{}", option.repeats() ? "*" : "", flag,
                                                       replace_all(option.help, "]", "\\]"), value));
      }
    }
    cases += " \\\n    " + shell_quote("*:argument:" + zsh_action(positional_offer(command))) + " ;;\n";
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
    text += start + fish_offer(positional_offer(command)) + "\n";
    for (const Argument& option : options_of(command)) {
      text += start;
      for (const std::string_view flag : split(option.name, ','))
        text += flag.starts_with("--") ? fmt::format(" -l {}", flag.substr(2))
                                       : fmt::format(" -s {}", flag.substr(1));
      const Offer offer = offer_for(option);
      if (!option.value.empty()) text += (offer.files ? " -r" : " -x") + fish_offer(offer);
      text += " -d " + shell_quote(option.help) + "\n";
    }
  }
  return text;
}

}  // namespace judge::install
