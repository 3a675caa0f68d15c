#pragma once

#include <string>

#include "judge/core/support/files.h"

namespace judge::queue {

// A NATS server, and how to be let in.
struct Address {
  std::string url;  // without credentials, so it may be shown
  bool requires_tls = false;
  std::string user;
  std::string password;
  std::string token;
  fs::path credentials;  // a .creds file
  fs::path authority;    // the certificates to trust
  fs::path certificate;
  fs::path key;
};

// From nats://HOST[:PORT] or tls://HOST[:PORT], with USER:PASSWORD@ or TOKEN@ before the host, or else with
// those from the environment. Throws UserError, which never repeats them.
Address parse_address(std::string_view url);

}  // namespace judge::queue
