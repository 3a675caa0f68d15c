#pragma once

#include <string>

namespace judge::contest {

// Returns the Argon2id hash of a password, made with 19 MiB and two passes. Throws JudgeError if memory is
// short.
std::string password_hash(std::string_view password);

// A random password for a new account, with its hash.
struct GeneratedPassword {
  // The password itself, such as "k7mq-x2vd-9hpt".
  std::string text;
  // A cheaper hash than password_hash() makes. The password has 59 random bits, which are too many to guess
  // anyway.
  std::string hash;
};
GeneratedPassword generate_password();

// Checks a password against `known`, which is a hash, a plain password from a package, or empty for a locked
// account. A wrong password costs a hash in every case, so that the timing does not reveal which it is.
bool is_right_password(std::string_view password, const std::string& known);

// Returns 256 random bits in hexadecimal.
std::string new_token();
// Compares two secrets in a time that reveals nothing about where they differ.
bool is_same_secret(std::string_view a, std::string_view b);

}  // namespace judge::contest
