#pragma once

// Converts the values of a described input into the arguments of a class solution's method. Each parameter
// gets the input's value that has the same name.

#include "judge/core/input/description.h"
#include "judge/core/toolchain/signature.h"

namespace judge {

// Returns the reason why the input's value with the parameter's name cannot be passed as that parameter, or
// nullopt if it can.
std::optional<std::string> why_not_passable(const input::Description& description,
                                            const Parameter& parameter);

// Returns the method's arguments in the wire format that a solution's driver reads. Every parameter must have
// passed why_not_passable(). Throws UserError if a number for an int parameter exceeds 32 bits.
std::string encode_arguments(const input::Description& description, const Signature& signature,
                             const input::Value& input);

}  // namespace judge
