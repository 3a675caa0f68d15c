#pragma once

#include "judge/core/input/narrowing.h"

namespace judge::input {

// Every valid input within the narrowing, shortest first. Empty if there are more than `most`, or they cannot
// be listed with a fixed amount of work.
std::optional<std::vector<std::string>> enumerate(const Description& description, const Narrowing& narrowing,
                                                  size_t most);

}  // namespace judge::input
