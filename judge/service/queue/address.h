#pragma once

#include <string>

#include "judge/core/support/files.h"

namespace judge::queue {

// The address of a NATS server, and the credentials for connecting to it.
struct Address {
  // The server's URL without any credentials, so that it is safe to show.
  std::string url;
  bool requires_tls = false;
  std::string user;
  std::string password;
  std::string token;
  // A NATS .creds file.
  fs::path credentials;
  // A file with the CA certificates to trust.
  fs::path authority;
  // The files with the client's TLS certificate and its private key.
  fs::path certificate;
  fs::path key;
};

// Parses nats://HOST[:PORT] or tls://HOST[:PORT]. Credentials come from USER:PASSWORD@ or TOKEN@ before the
// host, or else from the environment. Throws UserError, whose message never contains the credentials.
Address parse_address(std::string_view url);

}  // namespace judge::queue
