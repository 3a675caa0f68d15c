#pragma once

#include "judge/http/rate_limit.h"
#include "judge/http/server.h"

namespace judge {

// Takes POSTs over HTTP on the loopback address, from browser extensions and programs but not from web pages.
class Listener : boost::noncopyable {
 public:
  struct Events {
    // A std::runtime_error from it refuses the request.
    std::function<void(std::string_view body)> on_post;
    std::function<void(const std::string& cause)> on_refusal;
  };

  // On the first of the ports that is free; 0 is any. Throws UserError.
  Listener(const std::vector<uint16_t>& ports, Size largest_body, Events events);

  [[nodiscard]] uint16_t port() const { return server_->port(); }
  // Calls the events on this thread. It ends only by throwing, as when it is interrupted.
  [[noreturn]] void serve() { server_->run(); }

 private:
  http::Response answer(const http::Request& request);
  [[nodiscard]] http::Response refuse(unsigned status, const std::string& cause) const;

  Events events_;
  http::RateLimit posts_;
  std::optional<http::Server> server_;
};

}  // namespace judge
