#pragma once

#include <optional>
#include <string_view>

#include "judge/core/support/units.h"

namespace judge {

// What the header of a 64-bit ELF file says about running it.
struct Executable {
  bool is_static = true;
  Size image;  // code and global variables, in memory
};

std::optional<Executable> inspect_executable(std::string_view bytes);

}  // namespace judge
