#include "judge/commands/listen/listener.h"

#include <fmt/core.h>

#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

constexpr unsigned kMaxConnections = 32;
constexpr size_t kMaxPerMinute = 1000;

// Any web page can post to localhost, so the Origin has to be a browser extension or absent. The Host is
// checked too, since with DNS rebinding a page can reach this machine under its own domain name.
bool is_from_a_page(const http::Request& request) {
  const std::string origin = lower_case(request.header("origin"));
  const std::string host = lower_case(request.header("host"));
  return (!origin.empty() && !origin.substr(0, origin.find("://")).ends_with("-extension")) ||
         !has_item({"", "localhost", "127.0.0.1"}, host.substr(0, host.find(':')));
}

}  // namespace

Listener::Listener(const std::vector<uint16_t>& ports, Size max_body_size, Events events)
    : events_(std::move(events)) {
  const http::Handlers handlers{[=](const http::Request& request) {
                                  return http::UploadAllowance{max_body_size, request.address};
                                },
                                [this](const http::Request& request) { return answer(request); },
                                [this](const http::Request&, unsigned status, const std::string& cause) {
                                  return reject(status, cause);
                                }};
  for (const uint16_t port : ports) {
    try {
      server_.emplace(http::ServerOptions{.port = port, .max_connections = kMaxConnections}, handlers);
      return;
    } catch (const http::CannotListen& error) {
      if (port == ports.back()) throw UserError(std::string(error.what()) + "; choose another with --port");
    }
  }
}

http::Response Listener::reject(unsigned status, const std::string& cause) const {
  events_.on_rejection(cause);
  return {.status = status, .body = printable(cause) + "\n"};
}

http::Response Listener::answer(const http::Request& request) {
  if (is_from_a_page(request)) return reject(403, "it comes from a web page, and not from the extension");
  if (request.method != "POST") return reject(405, "it is not a POST");
  if (!rate_limit_.try_acquire("", kMaxPerMinute))
    return reject(429, fmt::format("there were {} others in the last minute", kMaxPerMinute));
  try {
    events_.on_post(request.body);
    return {.body = "received\n"};
  } catch (const std::runtime_error& error) {
    return reject(400, error.what());
  }
}

}  // namespace judge
