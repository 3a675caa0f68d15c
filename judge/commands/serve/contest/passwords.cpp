#include "judge/commands/serve/contest/passwords.h"

#include <sodium.h>

#include <array>

#include "judge/core/support/error.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/units.h"

namespace judge::contest {
namespace {

std::string argon2id(std::string_view password, unsigned passes, Size memory) {
  std::array<char, crypto_pwhash_STRBYTES> hash{};
  if (sodium_init() < 0 || crypto_pwhash_str_alg(hash.data(), password.data(), password.size(), passes,
                                                 memory.bytes, crypto_pwhash_ALG_ARGON2ID13) != 0)
    throw JudgeError("there is not enough memory to hash a password");
  return hash.data();
}

}  // namespace

std::string password_hash(std::string_view password) { return argon2id(password, 2, mib(19)); }

GeneratedPassword generate_password() {
  constexpr std::string_view kUnmistakable = "abcdefghjkmnpqrstuvwxyz23456789";
  std::string text = "....-....-....";
  for (char& c : text) {
    if (c == '.') c = kUnmistakable[randombytes_uniform(kUnmistakable.size())];
  }
  return {text, argon2id(text, 1, mib(4))};
}

bool is_right_password(std::string_view password, const std::string& known) {
  if (known.starts_with("$argon2id$"))
    return crypto_pwhash_str_verify(known.c_str(), password.data(), password.size()) == 0;
  if (!known.empty() && is_same_secret(password, known)) return true;
  password_hash(password);
  return false;
}

std::string new_token() { return random_name() + random_name() + random_name() + random_name(); }

bool is_same_secret(std::string_view a, std::string_view b) {
  return sodium_memcmp(hash_of({a}).data(), hash_of({b}).data(), kHashLength) == 0;
}

}  // namespace judge::contest
