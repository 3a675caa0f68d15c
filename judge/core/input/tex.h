#pragma once

#include <string>
#include <string_view>

namespace judge::input {

// An expression's source as TeX math, without the dollar signs. Empty if it has quoted text in it.
std::string tex_of(std::string_view source);

}  // namespace judge::input
