#pragma once

#include "judge/core/input/narrowing.h"

namespace judge::test {

// From what would stand under `input:` and `with:`, in a file called p.yaml.
input::Description description_of(std::string_view yaml);
input::Narrowing narrowing_of(const input::Description& description, std::string_view yaml);

// "valid", or "line:column: cause".
std::string validity(const input::Description& description, std::string_view text);

}  // namespace judge::test
