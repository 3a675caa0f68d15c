#pragma once

// The `input:` and `with:` sections of a problem file. Both throw UserError.

#include "judge/input/narrowing.h"
#include "judge/support/yaml.h"

namespace judge {

input::Description read_description(const Yaml& node);
// `description` is null if the problem has none, which is an error.
input::Narrowing read_narrowing(const Yaml& node, const input::Description* description);

}  // namespace judge
