#pragma once

#include <optional>
#include <string_view>

#include "judge/core/support/units.h"

namespace judge {

// The facts about a 64-bit ELF executable that matter for running it.
struct Executable {
  bool is_static = true;
  // The memory that the executable's code and global variables take once it is loaded.
  Size image;
};

// Reads the program headers of an executable. Returns nullopt if the bytes are not a 64-bit ELF file.
std::optional<Executable> inspect_executable(std::string_view bytes);

}  // namespace judge
