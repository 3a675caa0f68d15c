#pragma once

#include <arpa/inet.h>

#include "judge/core/support/error.h"
#include "judge/core/support/fd.h"

namespace judge::test {

// A TCP listener on a free loopback port.
struct Listener {
  Listener() {
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    socklen_t length = sizeof address;
    check(::bind(socket.get(), reinterpret_cast<sockaddr*>(&address), length), "bind");
    check(::listen(socket.get(), 1), "listen");
    check(::getsockname(socket.get(), reinterpret_cast<sockaddr*>(&address), &length), "getsockname");
    port = ntohs(address.sin_port);
  }
  [[nodiscard]] bool was_reached() const {
    return static_cast<bool>(Fd(::accept(socket.get(), nullptr, nullptr)));
  }

  Fd socket{::socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)};
  int port = 0;
};

}  // namespace judge::test
