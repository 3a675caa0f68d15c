#pragma once

#include "judge/cli/command.h"

namespace judge::cli {

// Finds the command that the arguments name, and fills in `context.given`. Returns null after printing the
// help or the version. Throws UserError.
const Command* parse_arguments(int count, char** arguments, const std::vector<Command>& commands,
                               Context& context);

}  // namespace judge::cli
