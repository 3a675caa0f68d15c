#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace judge {

constexpr size_t kHashLength = 64;

// The BLAKE2b-256 of a sequence of byte strings, in hex. Where one part ends and the next begins matters.
std::string hash_of(std::initializer_list<std::string_view> parts);

// As a page's content security policy names a script.
std::string sha256_of(std::string_view bytes);

std::string base64_of(std::string_view bytes);

// Sixteen hex digits that nobody else has.
std::string random_name();

}  // namespace judge
