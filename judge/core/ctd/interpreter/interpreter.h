#pragma once

#include "judge/core/ctd/interpreter/value.h"

namespace judge::ctd {

// Runs the program on an input. Returns why the input is invalid, with its line and column, or nothing if it
// is valid. Throws ProgramError. A program may loop for ever, so run this only under the sandbox's limits.
std::optional<std::string> find_mismatch(const Program& program, const std::string& input);

}  // namespace judge::ctd
