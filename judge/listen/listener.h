#pragma once

#include <boost/core/noncopyable.hpp>
#include <deque>
#include <functional>
#include <memory>

#include "judge/support/units.h"

struct MHD_Daemon;
struct MHD_Connection;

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

  [[nodiscard]] uint16_t port() const { return port_; }

  // Calls the events on this thread. It ends only by throwing, as when it is interrupted.
  [[noreturn]] void serve();

 private:
  // The status and the text of the reply; no status until the request is complete.
  std::pair<unsigned, std::string> step(MHD_Connection* connection, std::string_view method,
                                        std::string_view piece, void*& body);
  std::pair<unsigned, std::string> take(std::string_view body);

  Size largest_body_;
  Events events_;
  uint16_t port_ = 0;
  std::deque<std::chrono::steady_clock::time_point> recent_;
  std::exception_ptr failure_;  // which cannot pass through the library
  std::unique_ptr<MHD_Daemon, void (*)(MHD_Daemon*)> daemon_;
};

}  // namespace judge
