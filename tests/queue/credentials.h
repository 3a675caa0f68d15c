#pragma once

#include <string>

namespace judge::test {

// A NATS operator with one account and one user, all new.
struct Credentials {
  std::string server_settings;
  std::string file;  // the user's .creds
};

Credentials make_credentials();

}  // namespace judge::test
