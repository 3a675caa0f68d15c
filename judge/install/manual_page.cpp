#include <fmt/core.h>

#include "judge/core/support/text.h"
#include "judge/install/command_reference.h"

namespace judge::install {
namespace {

using cli::Argument;

// Escapes text for roff. The leading \& keeps a dot at the start of a line from being read as a request.
std::string roff(std::string_view text) {
  return "\\&" + replace_all(replace_all(replace_all(text, "\\", "\\e"), "-", "\\-"), "'", "\\(aq");
}

std::string entries(const std::vector<Argument>& arguments) {
  std::string text;
  for (const Argument& argument : arguments) {
    const char font = argument.is_positional() ? 'I' : 'B';
    text += fmt::format(".TP\n\\f{}{}\\fR{}\n{}.\n", font, roff(replace_all(argument.name, ",", ", ")),
                        argument.value.empty() ? "" : " \\fI" + roff(argument.value) + "\\fR",
                        roff(argument.help));
  }
  return text;
}

std::string synopsis(const cli::Command& command) {
  std::string text = "judge " + command.name;
  for (const Argument& argument : command.arguments) {
    std::string word = argument.name + (argument.value.empty() ? "" : " " + argument.value);
    if (argument.repeats()) word += "...";
    if (argument.is_required() || argument.is_positional())
      text += argument.is_required() ? " " + word : " [" + word + "]";
  }
  return text;
}

}  // namespace

std::string manual_page(const Commands& commands, std::string_view page) {
  std::string text = entries(cli::kCommonArguments) + ".SH COMMANDS\n";
  for (const cli::Command& command : commands)
    text +=
        fmt::format(".SS {}\n{}.\n{}", roff(synopsis(command)),
                    roff(std::string(cli::find_command(command.name)->summary)), entries(command.arguments));
  return replace_all(page, "@commands@\n", text);
}

}  // namespace judge::install
