#pragma once

#include "judge/http/rate_limit.h"
#include "judge/http/server.h"

namespace judge {

// An HTTP server on the loopback address. It accepts POST requests from browser extensions and local
// programs, and rejects those from web pages.
class Listener : boost::noncopyable {
 public:
  struct Events {
    // Called with the body of each accepted POST. Throwing std::runtime_error rejects the request.
    std::function<void(std::string_view body)> on_post;
    std::function<void(const std::string& cause)> on_rejection;
  };

  // Listens on the first of `ports` that is free. Port 0 means any free port. Throws UserError.
  Listener(const std::vector<uint16_t>& ports, Size max_body_size, Events events);

  [[nodiscard]] uint16_t port() const { return server_->port(); }
  // Handles requests and calls the events on this thread. It ends only by throwing, for example when it is
  // interrupted.
  [[noreturn]] void serve() { server_->run(); }

 private:
  http::Response answer(const http::Request& request);
  [[nodiscard]] http::Response reject(unsigned status, const std::string& cause) const;

  Events events_;
  http::RateLimit rate_limit_;
  std::optional<http::Server> server_;
};

}  // namespace judge
