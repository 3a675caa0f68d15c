#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <nlohmann/json.hpp>

#include "judge/core/support/fd.h"
#include "judge/http/message.h"

namespace judge::test {

struct WebAnswer {
  long status = 0;                             // zero if there was none
  std::map<std::string, std::string> headers;  // by their names in lower case
  std::string body;

  // Throws if it is none.
  [[nodiscard]] nlohmann::json json() const;
  // Of an event feed.
  [[nodiscard]] std::vector<nlohmann::json> events() const;
};

using Form = std::vector<http::Part>;

// Talks to a server as a browser would, and to its API as a program would. It follows no redirect.
class WebClient {
 public:
  explicit WebClient(std::string its_url);

  // From now on it has the session, and sends the password to the API. Throws if it is refused.
  void sign_in(const std::string& username, const std::string& password);

  WebAnswer get(const std::string& path) { return send("GET", path); }
  // With the session's token.
  WebAnswer post(const std::string& path, Form form = {});
  WebAnswer send(const std::string& method, const std::string& path, const std::string& body = "",
                 const Form& form = {});
  // Of a response that stays open, until what has come holds `enough`.
  WebAnswer read_until(const std::string& path, const std::string& enough);

  // Through the API, in C. Returns its id, or nothing if it is not acknowledged.
  std::string submit(const std::string& problem, const std::string& source);

  std::string url;
  std::vector<std::string> headers;
  std::string cookie;
  std::string form_token;
  std::string credentials;  // NAME:PASSWORD
  std::string authority;    // a file of certificates to trust

 private:
  std::shared_ptr<void> curl_;
  std::string enough_;
};

// A connection to a port of this machine, over which these bytes have been sent.
Fd send_raw(uint16_t port, std::string_view bytes);

}  // namespace judge::test
