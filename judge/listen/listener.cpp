#include "judge/listen/listener.h"

#include <fmt/core.h>
#include <microhttpd.h>
#include <netinet/in.h>
#include <poll.h>

#include "judge/support/error.h"
#include "judge/support/interrupt.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

constexpr unsigned kMostConnections = 32;
constexpr unsigned kIdleSeconds = 5;
constexpr size_t kMostInAMinute = 1000;

std::string header_of(MHD_Connection* connection, const char* name) {
  const char* value = MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
  return value != nullptr ? lower_case(value) : "";
}

// Any page can post to this machine, also under a name of its own that leads here.
bool is_from_a_page(MHD_Connection* connection) {
  const std::string origin = header_of(connection, MHD_HTTP_HEADER_ORIGIN);
  const std::string host = header_of(connection, MHD_HTTP_HEADER_HOST);
  return (!origin.empty() && !origin.substr(0, origin.find("://")).ends_with("-extension")) ||
         !lists({"", "localhost", "127.0.0.1"}, host.substr(0, host.find(':')));
}

void forget_body(void*, MHD_Connection*, void** body, MHD_RequestTerminationCode) {
  delete static_cast<std::string*>(std::exchange(*body, nullptr));
}

}  // namespace

Listener::Listener(const std::vector<uint16_t>& ports, Size largest_body, Events events)
    : largest_body_(largest_body), events_(std::move(events)), daemon_(nullptr, MHD_stop_daemon) {
  const MHD_AccessHandlerCallback answer = [](void* listener, MHD_Connection* connection, const char*,
                                              const char* method, const char*, const char* piece,
                                              size_t* size, void** body) {
    Listener& self = *static_cast<Listener*>(listener);
    try {
      const bool is_piece = *size > 0;
      auto [status, text] = self.step(connection, method, {piece, std::exchange(*size, 0)}, *body);
      if (status == 0) return MHD_YES;
      if (status != MHD_HTTP_OK) self.events_.on_refusal(text);
      if (is_piece) return MHD_NO;  // There can be no reply in the middle of a body.
      text = printable(text) + "\n";
      const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> response(
          MHD_create_response_from_buffer(text.size(), text.data(), MHD_RESPMEM_MUST_COPY),
          MHD_destroy_response);
      MHD_add_response_header(response.get(), MHD_HTTP_HEADER_CONTENT_TYPE, "text/plain; charset=utf-8");
      return MHD_queue_response(connection, status, response.get());
    } catch (...) {
      self.failure_ = std::current_exception();
      return MHD_NO;
    }
  };
  for (const uint16_t port : ports) {
    const sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    daemon_.reset(MHD_start_daemon(MHD_USE_EPOLL, port, nullptr, nullptr, answer, this, MHD_OPTION_SOCK_ADDR,
                                   &address, MHD_OPTION_CONNECTION_LIMIT, kMostConnections,
                                   MHD_OPTION_CONNECTION_TIMEOUT, kIdleSeconds, MHD_OPTION_NOTIFY_COMPLETED,
                                   forget_body, nullptr, MHD_OPTION_END));
    if (!daemon_) continue;
    port_ = port != 0 ? port : MHD_get_daemon_info(daemon_.get(), MHD_DAEMON_INFO_BIND_PORT)->port;
    return;
  }
  throw UserError(with_errno(fmt::format("cannot listen on port {}", ports.back())) +
                  "; choose another with --port");
}

std::pair<unsigned, std::string> Listener::step(MHD_Connection* connection, std::string_view method,
                                                std::string_view piece, void*& body) {
  const auto too_large = [&] {
    return std::pair(unsigned{MHD_HTTP_CONTENT_TOO_LARGE}, "it is larger than " + to_text(largest_body_));
  };
  if (body != nullptr) {
    std::string& text = *static_cast<std::string*>(body);
    if (piece.empty()) return take(text);
    return text.append(piece).size() > largest_body_.bytes ? too_large() : std::pair(0U, std::string());
  }
  if (is_from_a_page(connection))
    return {MHD_HTTP_FORBIDDEN, "it comes from a web page, and not from the extension"};
  if (method != MHD_HTTP_METHOD_POST) return {MHD_HTTP_METHOD_NOT_ALLOWED, "it is not a POST"};
  if (std::strtoull(header_of(connection, MHD_HTTP_HEADER_CONTENT_LENGTH).c_str(), nullptr, 10) >
      largest_body_.bytes)
    return too_large();
  body = new std::string();
  return {};
}

std::pair<unsigned, std::string> Listener::take(std::string_view body) {
  const auto now = std::chrono::steady_clock::now();
  while (!recent_.empty() && now - recent_.front() > std::chrono::minutes(1)) recent_.pop_front();
  if (recent_.size() >= kMostInAMinute)
    return {MHD_HTTP_TOO_MANY_REQUESTS,
            fmt::format("there were {} others in the last minute", kMostInAMinute)};
  recent_.push_back(now);
  try {
    events_.on_post(body);
    return {MHD_HTTP_OK, "received"};
  } catch (const std::runtime_error& error) {
    return {MHD_HTTP_BAD_REQUEST, error.what()};
  }
}

void Listener::serve() {
  const int descriptor = MHD_get_daemon_info(daemon_.get(), MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
  while (true) {
    MHD_UNSIGNED_LONG_LONG patience = 0;
    const bool is_timed = MHD_get_timeout(daemon_.get(), &patience) == MHD_YES;
    std::array<pollfd, 2> events{{{descriptor, POLLIN, 0}, {interrupt_descriptor(), POLLIN, 0}}};
    ::poll(events.data(), events.size(), is_timed ? static_cast<int>(patience) : -1);
    throw_if_interrupted();
    MHD_run(daemon_.get());
    if (failure_) std::rethrow_exception(failure_);
  }
}

}  // namespace judge
