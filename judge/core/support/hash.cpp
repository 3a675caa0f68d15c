#include "judge/core/support/hash.h"

#include <sodium.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

#include <fmt/format.h>
#include <array>

#include "judge/core/support/error.h"

namespace judge {
namespace {

void start_sodium() {
  static const bool ready = sodium_init() >= 0;
  if (!ready) throw JudgeError("libsodium could not start");
}

const unsigned char* data_of(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

}  // namespace

std::string hash_of(std::initializer_list<std::string_view> parts, const Blob* last) {
  start_sodium();
  std::array<unsigned char, kHashLength / 2> digest{};
  crypto_generichash_state state;
  crypto_generichash_init(&state, nullptr, 0, digest.size());
  const auto add = [&](std::string_view bytes) {
    crypto_generichash_update(&state, data_of(bytes), bytes.size());
  };
  // Each part is preceded by its length, so that {"ab", "c"} and {"a", "bc"} hash differently.
  for (const std::string_view part : parts) {
    add(std::to_string(part.size()) + ":");
    add(part);
  }
  if (last != nullptr) {
    add(std::to_string(last->size()) + ":");
    last->for_each_chunk(add);
  }
  crypto_generichash_final(&state, digest.data(), digest.size());

  std::array<char, kHashLength + 1> hex{};
  return sodium_bin2hex(hex.data(), hex.size(), digest.data(), digest.size());
}

std::string checksum_of(std::string_view label, const Blob& bytes) {
  XXH3_state_t state;
  XXH3_128bits_reset(&state);
  const auto add = [&](std::string_view chunk) { XXH3_128bits_update(&state, chunk.data(), chunk.size()); };
  add(label);
  bytes.for_each_chunk(add);
  XXH128_canonical_t digest;
  XXH128_canonicalFromHash(&digest, XXH3_128bits_digest(&state));
  static_assert(sizeof digest.digest == kChecksumLength);
  return {std::begin(digest.digest), std::end(digest.digest)};
}

std::string sha256_of(std::string_view bytes) {
  start_sodium();
  std::string digest(crypto_hash_sha256_BYTES, '\0');
  crypto_hash_sha256(reinterpret_cast<unsigned char*>(digest.data()), data_of(bytes), bytes.size());
  return base64_of(digest);
}

std::string sha256_hex_of(const Blob& bytes) {
  start_sodium();
  std::array<unsigned char, crypto_hash_sha256_BYTES> digest{};
  crypto_hash_sha256(digest.data(), data_of(bytes), bytes.size());
  bytes.release();
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string sha512_hex_of(std::string_view bytes) {
  start_sodium();
  std::array<unsigned char, crypto_hash_sha512_BYTES> digest{};
  crypto_hash_sha512(digest.data(), data_of(bytes), bytes.size());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

std::string base64_of(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), data_of(bytes), bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  size_t length = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), " \r\n", &length, nullptr, sodium_base64_VARIANT_ORIGINAL) != 0)
    return std::nullopt;
  return bytes.substr(0, length);
}

std::string random_name() {
  start_sodium();
  std::string bytes(16, '\0');
  randombytes_buf(bytes.data(), bytes.size());
  return hash_of({bytes}).substr(0, 16);
}

}  // namespace judge
