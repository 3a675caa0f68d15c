#pragma once

// HTTP on one thread, by libmicrohttpd.

#include <boost/core/noncopyable.hpp>
#include <memory>

#include "judge/core/support/error.h"
#include "judge/core/support/units.h"
#include "judge/http/message.h"

namespace judge::http {

struct ServerOptions {
  std::string host = "127.0.0.1";
  uint16_t port = 0;  // any, if zero
  unsigned max_connections = 0;
  // In PEM, for HTTPS.
  std::string certificate;
  std::string key;
};

// What a request may upload, going by its headers.
struct UploadAllowance {
  Size max_body_size;
  std::string sender;  // the senders share the memory for uploads; see UploadBudget
};

// They are called on the server's thread. What one throws ends the server.
struct Handlers {
  std::function<UploadAllowance(const Request&)> allowance;
  std::function<Response(const Request&)> answer;  // the request lasts until there is a response
  // For a request that the server itself turns away.
  std::function<Response(const Request&, unsigned status, const std::string& cause)> refuse;
  std::function<void()> tick = [] {};  // a few times a second
};

class CannotListen : public UserError {
 public:
  using UserError::UserError;
};

// A request has 10 s for its headers, and for its body 10 s and one more for each 16 KiB.
class Server : boost::noncopyable {
 public:
  // Throws CannotListen, or UserError about the certificate.
  Server(const ServerOptions& options, Handlers handlers);
  ~Server();

  [[nodiscard]] uint16_t port() const;
  // From any thread: has the work done on the server's.
  void post(std::function<void()> work);
  // Ends only by throwing, as when it is interrupted. A stream that had nothing is asked again at each tick.
  [[noreturn]] void run();
  // Has them asked at once.
  void wake_streams();

  struct State;

 private:
  std::unique_ptr<State> state_;
};

}  // namespace judge::http
