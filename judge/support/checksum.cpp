#include "judge/support/checksum.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace judge {

std::string checksum_of(std::string_view label, const Blob& bytes) {
  XXH3_state_t state;
  XXH3_128bits_reset(&state);
  const auto add = [&](std::string_view piece) { XXH3_128bits_update(&state, piece.data(), piece.size()); };
  add(label);
  bytes.for_each_piece(add);
  XXH128_canonical_t digest;
  XXH128_canonicalFromHash(&digest, XXH3_128bits_digest(&state));
  static_assert(sizeof digest.digest == kChecksumLength);
  return {std::begin(digest.digest), std::end(digest.digest)};
}

}  // namespace judge
