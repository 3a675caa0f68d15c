#pragma once

// Generates the manual page and the shell completions from the same data as --help.

#include "judge/commands/cli/command.h"

namespace judge::install {

using Commands = std::vector<cli::Command>;

// `page` is the roff source of the manual page. Its line "@commands@" is replaced with the descriptions of
// the commands.
std::string manual_page(const Commands& commands, std::string_view page);

std::string bash_completion(const Commands& commands);
std::string zsh_completion(const Commands& commands);
std::string fish_completion(const Commands& commands);

}  // namespace judge::install
