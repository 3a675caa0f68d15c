#pragma once

// Requests and responses, as plain values.

#include <chrono>
#include <functional>
#include <map>
#include <optional>

#include "judge/core/support/blob.h"

namespace judge::http {

using Fields = std::map<std::string, std::string, std::less<>>;

// A field of a form, or a file in it.
struct Part {
  std::string name;
  std::string file_name;
  std::string bytes;
};

struct Request {
  std::string method;
  std::string path;  // decoded
  Fields query;
  Fields headers;  // by their names in lower case
  Fields cookies;
  std::optional<std::pair<std::string, std::string>> basic;  // a name and a password
  std::string address;                                       // of the peer
  bool is_secure = false;
  // Once all of it is there.
  std::string body;
  std::vector<Part> form;
  std::chrono::system_clock::time_point arrived;

  // Each is empty if there is none.
  [[nodiscard]] std::string header(std::string_view name) const;
  [[nodiscard]] std::string parameter(std::string_view name) const;
  [[nodiscard]] std::string cookie(std::string_view name) const;
  [[nodiscard]] std::string field(std::string_view name) const;
};

struct Response;
using Reply = std::function<void(Response)>;
// Gives the next piece of a body: an empty one if there is nothing just now, and none at the end.
using Stream = std::function<std::optional<std::string>()>;

struct Response {
  unsigned status = 200;
  std::string type = "text/plain; charset=utf-8";
  Blob body;
  std::vector<std::pair<std::string, std::string>> headers;
  Stream stream;  // in place of the body
  // In place of all that. It sees to it that the reply is called once, on the server's thread.
  std::function<void(Reply)> deferred;
};

// For a path's segment or a query's value.
std::string url_encoded(std::string_view text);

}  // namespace judge::http
