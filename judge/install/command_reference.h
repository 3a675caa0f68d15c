#pragma once

// The manual page and the shells' completions, made from the same data as --help.

#include "judge/commands/cli/command.h"

namespace judge::install {

using Commands = std::vector<cli::Command>;

// `page` is the page's roff, with a line "@commands@" where they go.
std::string manual_page(const Commands& commands, std::string_view page);

std::string bash_completion(const Commands& commands);
std::string zsh_completion(const Commands& commands);
std::string fish_completion(const Commands& commands);

}  // namespace judge::install
