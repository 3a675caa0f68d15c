#pragma once

#include "judge/core/support/blob.h"

namespace judge {

// The number of hex digits that hash_of() returns.
constexpr size_t kHashLength = 64;

// Returns the BLAKE2b-256 hash of a sequence of byte strings, in hex. The boundaries between the parts affect
// the hash. `last` is an optional final part, which is read in constant memory.
std::string hash_of(std::initializer_list<std::string_view> parts, const Blob* last = nullptr);

// Returns the SHA-256 hash in base64, which is how a Content-Security-Policy header identifies a script.
std::string sha256_of(std::string_view bytes);

// Returns the SHA-256 hash in hex, as sha256sum prints it.
std::string sha256_hex_of(const Blob& bytes);
std::string sha512_hex_of(std::string_view bytes);
std::string base64_of(std::string_view bytes);
// Decodes base64, ignoring spaces and line breaks. Returns nullopt if the text is not valid base64.
std::optional<std::string> from_base64(std::string_view text);

// Returns sixteen random hex digits, for use as a unique name.
std::string random_name();

// The number of bytes that checksum_of() returns.
constexpr size_t kChecksumLength = 16;

// Returns the XXH3-128 checksum of `label` followed by `bytes`, as raw bytes. It detects damage about as fast
// as memory can be read, but is no defence against forgery.
std::string checksum_of(std::string_view label, const Blob& bytes);

}  // namespace judge
