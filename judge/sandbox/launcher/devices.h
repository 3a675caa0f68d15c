#pragma once

#include <array>

namespace judge::launcher {

// Not /dev/zero: mapping it shared gives memory that is not counted as resident.
constexpr std::array kDevices{"/dev/null", "/dev/random", "/dev/urandom"};

}  // namespace judge::launcher
