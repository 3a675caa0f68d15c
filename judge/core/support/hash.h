#pragma once

#include "judge/core/support/blob.h"

namespace judge {

constexpr size_t kHashLength = 64;

// The BLAKE2b-256 of a sequence of byte strings, in hex. Where one part ends and the next begins matters.
// `last` is one more part, which is read in constant memory.
std::string hash_of(std::initializer_list<std::string_view> parts, const Blob* last = nullptr);

// As a page's content security policy names a script.
std::string sha256_of(std::string_view bytes);

// As sha256sum prints it.
std::string sha256_hex_of(const Blob& bytes);
std::string sha512_hex_of(std::string_view bytes);
std::string base64_of(std::string_view bytes);
// Line breaks are passed over. Empty if it is no base64.
std::optional<std::string> from_base64(std::string_view text);

// Sixteen hex digits that nobody else has.
std::string random_name();

constexpr size_t kChecksumLength = 16;

// XXH3-128, as raw bytes. It notices damage at the speed of memory, but is no defence against forgery.
std::string checksum_of(std::string_view label, const Blob& bytes);

}  // namespace judge
