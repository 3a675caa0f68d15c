#pragma once

#include "judge/input/description.h"

namespace judge {

// The description as JSON, in the form that shipped/validate.py reads.
std::string description_data(const input::Description& description);

}  // namespace judge
