#include "judge/support/hash.h"

#include <sodium.h>

#include <array>

#include "judge/support/error.h"

namespace judge {

std::string hash_of(std::initializer_list<std::string_view> parts) {
  static const bool ready = sodium_init() >= 0;
  if (!ready) throw JudgeError("libsodium could not start");

  std::array<unsigned char, kHashLength / 2> digest{};
  crypto_generichash_state state;
  crypto_generichash_init(&state, nullptr, 0, digest.size());
  const auto add = [&](std::string_view bytes) {
    crypto_generichash_update(&state, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
  };
  for (const std::string_view part : parts) {
    add(std::to_string(part.size()) + ":");
    add(part);
  }
  crypto_generichash_final(&state, digest.data(), digest.size());

  std::array<char, kHashLength + 1> hex{};
  return sodium_bin2hex(hex.data(), hex.size(), digest.data(), digest.size());
}

}  // namespace judge
