#pragma once

#include "judge/core/input/narrowing.h"

namespace judge::input {

// Returns every valid input within the narrowing, shortest first. Returns nothing if there are more than
// `max_inputs`, or if listing them would exceed a fixed amount of work.
std::optional<std::vector<std::string>> enumerate(const Description& description, const Narrowing& narrowing,
                                                  size_t max_inputs);

}  // namespace judge::input
