#pragma once

#include <string>
#include <string_view>

namespace judge::input {

// Converts the source of an expression to TeX math, without dollar signs. Returns an empty string if the
// expression contains quoted text.
std::string tex_of(std::string_view source);

}  // namespace judge::input
