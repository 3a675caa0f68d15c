#pragma once

#include "judge/core/input/narrowing.h"

namespace judge::input {

// Returns every valid input within the narrowing, shortest first. Returns nothing if there are more than
// `max_inputs`, or if listing them would exceed a fixed amount of work. With a `width`, each size and value
// takes only that many of its possible values, those nearest to zero, and an input with cases has only one.
std::optional<std::vector<std::string>> enumerate(const Description& description, const Narrowing& narrowing,
                                                  size_t max_inputs, uint64_t width = UINT64_MAX);

}  // namespace judge::input
