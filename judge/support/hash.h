#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace judge {

constexpr size_t kHashLength = 64;

// The BLAKE2b-256 of a sequence of byte strings, in hex. Where one part ends and the next begins matters.
std::string hash_of(std::initializer_list<std::string_view> parts);

}  // namespace judge
