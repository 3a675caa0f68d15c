#pragma once

#include <string>

namespace judge::contest {

// Argon2id, with 19 MiB and two passes. Throws JudgeError.
std::string password_hash(std::string_view password);

struct GeneratedPassword {
  std::string text;  // such as "k7mq-x2vd-9hpt"
  std::string hash;  // a quicker one, since 59 random bits cannot be guessed at any speed
};
GeneratedPassword generate_password();

// `known` is a hash, a password from a package, or empty. A wrong password takes as long with any.
bool is_right_password(std::string_view password, const std::string& known);

// 256 random bits, in hex.
std::string new_token();
// In a time that tells nothing.
bool is_same_secret(std::string_view a, std::string_view b);

}  // namespace judge::contest
