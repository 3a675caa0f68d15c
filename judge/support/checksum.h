#pragma once

#include "judge/support/blob.h"

namespace judge {

constexpr size_t kChecksumLength = 16;

// XXH3-128, as raw bytes. It notices damage at the speed of memory, but is no defence against forgery.
std::string checksum_of(std::string_view label, const Blob& bytes);

}  // namespace judge
