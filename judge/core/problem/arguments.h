#pragma once

// From the values of an input to the arguments of a method.

#include "judge/core/input/description.h"
#include "judge/core/toolchain/signature.h"

namespace judge {

// Why the input's value of the parameter's name cannot be passed as it; empty if it can.
std::optional<std::string> why_not_passable(const input::Description& description,
                                            const Parameter& parameter);

// What a driver reads. Every parameter must be passable. Throws UserError if a number does not fit an int.
std::string encode_arguments(const input::Description& description, const Signature& signature,
                             const input::Value& input);

}  // namespace judge
