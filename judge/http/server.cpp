#include "judge/http/server.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <microhttpd.h>
#include <netdb.h>
#include <sys/eventfd.h>

#include <cstring>
#include <list>
#include <mutex>
#include <unordered_map>
#include <unordered_set>

#include "judge/core/support/interrupt.h"
#include "judge/http/request_reader.h"
#include "judge/http/upload_budget.h"

namespace judge::http {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kTick(200);
constexpr std::chrono::seconds kTimeout(10);
constexpr Size kSlowestRate = kib(16);  // a second
constexpr unsigned kStalledSeconds = 30;

Fd listening_socket(const ServerOptions& options) {
  const addrinfo wanted{.ai_flags = AI_PASSIVE, .ai_socktype = SOCK_STREAM};
  addrinfo* found = nullptr;
  const std::string action = fmt::format("cannot listen on port {} of {}", options.port, options.host);
  if (const int error =
          ::getaddrinfo(options.host.c_str(), std::to_string(options.port).c_str(), &wanted, &found))
    throw CannotListen(action + ": " + ::gai_strerror(error));
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(found, ::freeaddrinfo);
  Fd socket(::socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  const int yes = 1;
  if (!socket || ::setsockopt(socket.get(), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes) != 0 ||
      ::bind(socket.get(), found->ai_addr, found->ai_addrlen) != 0 || ::listen(socket.get(), SOMAXCONN) != 0)
    throw CannotListen(with_errno(action));
  return socket;
}

int socket_of(MHD_Connection* connection) {
  return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
}

}  // namespace

// A request, from its headers to the end of its response.
struct Exchange {
  Server::State& server;
  MHD_Connection* connection;
  Request request;
  Size largest;
  std::optional<UploadBudget::Handle> upload;  // until there is a response
  bool is_asked = false;
  std::optional<Response> response;
  std::optional<std::string> piece = "";  // of its stream
  size_t sent = 0;                        // of that
};

// A connection whose request was refused unread. Closing it now would make the client lose the response.
struct Lingering {
  Fd socket;
  Clock::time_point until;
};

struct Server::State {
  Handlers handlers;
  bool is_secure = false;
  MHD_Daemon* daemon = nullptr;
  std::exception_ptr failure;  // which cannot pass through the library
  bool is_closing = false;

  std::unordered_map<MHD_Connection*, Clock::time_point> deadlines;  // for the rest of a request
  std::unordered_set<Exchange*> awaited;                             // whose responses are deferred
  std::unordered_set<Exchange*> idle_streams;
  bool wakes_streams = false;
  std::list<Lingering> lingering;
  UploadBudget uploads;

  Fd wakeup_fd{check(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd")};
  std::mutex mutex;
  std::vector<std::function<void()>> posted;

  MHD_Result begin(Exchange& exchange) {
    Request& request = exchange.request;
    request.is_secure = is_secure;
    UploadAllowance allowance = handlers.allowance(request);
    exchange.largest = allowance.max_body_size;
    exchange.upload = uploads.open(std::move(allowance.sender), [&exchange] {
      std::string().swap(exchange.request.body);
      ::shutdown(socket_of(exchange.connection), SHUT_RDWR);
    });
    const uint64_t length = std::strtoull(request.header("content-length").c_str(), nullptr, 10);
    deadlines[exchange.connection] =
        Clock::now() + kTimeout +
        std::chrono::seconds(std::min(length, exchange.largest.bytes) / kSlowestRate.bytes);
    const bool is_too_large = length > exchange.largest.bytes;
    if (!is_too_large && uploads.make_room(*exchange.upload, length)) return MHD_YES;
    constexpr size_t kMaxLingering = 64;
    if (lingering.size() < kMaxLingering)
      lingering.push_back(
          {Fd(::fcntl(socket_of(exchange.connection), F_DUPFD_CLOEXEC, 0)), Clock::now() + kTimeout / 2});
    exchange.response =
        is_too_large ? handlers.refuse(request, MHD_HTTP_CONTENT_TOO_LARGE,
                                       "it is larger than " + to_text(exchange.largest))
                     : handlers.refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE, "too much is being uploaded");
    return respond(exchange);
  }

  // There can be no response in the middle of a body, so one that grows too large is cut off.
  MHD_Result receive(Exchange& exchange, std::string_view bytes) {
    std::string& body = exchange.request.body;
    if (body.size() + bytes.size() > exchange.largest.bytes || !exchange.upload ||
        !uploads.grow(*exchange.upload, bytes.size()))
      return MHD_NO;
    body.append(bytes);
    return MHD_YES;
  }

  // A client that does not read its response must not keep its upload in memory.
  void release_upload(Exchange& exchange) {
    if (exchange.upload) uploads.close(*std::exchange(exchange.upload, std::nullopt));
    std::string().swap(exchange.request.body);
    exchange.request.form = {};
  }

  MHD_Result finish(Exchange& exchange) {
    if (is_closing) return MHD_NO;
    if (!std::exchange(exchange.is_asked, true)) {
      // It may have been dropped just as its last bytes came.
      if (!exchange.upload || !std::exchange((*exchange.upload)->drop, nullptr)) return MHD_NO;
      deadlines.erase(exchange.connection);
      exchange.request.arrived = std::chrono::system_clock::now();
      const std::optional<std::string> flaw = read_form(exchange.request);
      exchange.response = flaw ? handlers.refuse(exchange.request, MHD_HTTP_BAD_REQUEST, *flaw)
                               : handlers.answer(exchange.request);
    }
    if (!exchange.response->deferred) return respond(exchange);
    MHD_suspend_connection(exchange.connection);
    awaited.insert(&exchange);
    std::exchange(exchange.response, std::nullopt)->deferred([this, &exchange](Response response) {
      exchange.response = std::move(response);
      awaited.erase(&exchange);
      MHD_resume_connection(exchange.connection);
    });
    return MHD_YES;
  }

  MHD_Result respond(Exchange& exchange) {
    release_upload(exchange);
    const Response& given = *exchange.response;
    // The exchange outlasts the sending.
    const std::unique_ptr<MHD_Response, void (*)(MHD_Response*)> response(
        given.stream
            ? MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, kib(4).bytes, read_stream, &exchange,
                                                nullptr)
            : MHD_create_response_from_buffer(given.body.size(), const_cast<char*>(given.body.view().data()),
                                              MHD_RESPMEM_PERSISTENT),
        MHD_destroy_response);
    MHD_add_response_header(response.get(), MHD_HTTP_HEADER_CONTENT_TYPE, given.type.c_str());
    for (const auto& [name, value] : given.headers)
      MHD_add_response_header(response.get(), name.c_str(), value.c_str());
    return MHD_queue_response(exchange.connection, given.status, response.get());
  }

  // False if there is nothing to send just now.
  bool refill(Exchange& exchange) {
    if (!exchange.piece || exchange.sent < exchange.piece->size()) return true;
    exchange.sent = 0;
    exchange.piece.reset();
    try {
      if (!is_closing) exchange.piece = exchange.response->stream();
    } catch (...) {
      failure = std::current_exception();
    }
    return exchange.piece != "";
  }

  static ssize_t read_stream(void* pointer, uint64_t, char* buffer, size_t most) {
    Exchange& exchange = *static_cast<Exchange*>(pointer);
    if (!exchange.server.refill(exchange)) {
      MHD_suspend_connection(exchange.connection);
      exchange.server.idle_streams.insert(&exchange);
      return 0;
    }
    if (!exchange.piece) return MHD_CONTENT_READER_END_OF_STREAM;
    const size_t count = exchange.piece->copy(buffer, most, exchange.sent);
    exchange.sent += count;
    return static_cast<ssize_t>(count);
  }

  void ask_streams() {
    std::erase_if(idle_streams, [&](Exchange* exchange) {
      if (!refill(*exchange)) return false;
      MHD_resume_connection(exchange->connection);
      return true;
    });
  }

  static MHD_Result on_request(void* state, MHD_Connection* connection, const char* path, const char* method,
                               const char*, const char* bytes, size_t* size, void** slot) {
    State& self = *static_cast<State*>(state);
    try {
      auto* exchange = static_cast<Exchange*>(*slot);
      if (exchange == nullptr) {
        *slot = exchange = new Exchange{self, connection, read_head(connection, method, path)};
        return self.begin(*exchange);
      }
      return *size > 0 ? self.receive(*exchange, {bytes, std::exchange(*size, 0)}) : self.finish(*exchange);
    } catch (...) {
      self.failure = std::current_exception();
      return MHD_NO;
    }
  }

  static void on_completion(void* state, MHD_Connection* connection, void** slot,
                            MHD_RequestTerminationCode) {
    State& self = *static_cast<State*>(state);
    const std::unique_ptr<Exchange> exchange(static_cast<Exchange*>(std::exchange(*slot, nullptr)));
    if (exchange) self.release_upload(*exchange);
    self.deadlines[connection] = Clock::now() + kTimeout;
  }

  static void on_connection(void* state, MHD_Connection* connection, void**,
                            MHD_ConnectionNotificationCode event) {
    State& self = *static_cast<State*>(state);
    self.deadlines[connection] = Clock::now() + kTimeout;
    if (event == MHD_CONNECTION_NOTIFY_CLOSED) self.deadlines.erase(connection);
  }

  void drop_the_slow() const {
    const Clock::time_point now = Clock::now();
    for (const auto& [connection, deadline] : deadlines) {
      if (deadline < now) ::shutdown(socket_of(connection), SHUT_RDWR);
    }
  }

  // The library does not watch a connection that is suspended.
  void end_abandoned_streams() {
    std::vector<pollfd> sockets;
    sockets.reserve(idle_streams.size());
    for (const Exchange* exchange : idle_streams)
      sockets.push_back({socket_of(exchange->connection), POLLRDHUP, 0});
    if (!wait_for_descriptors(sockets, {})) return;
    for (size_t index = 0; Exchange * exchange : idle_streams) {
      if (sockets[index++].revents != 0) exchange->piece.reset();
    }
  }

  void wait(Clock::time_point until) {
    auto timeout = std::chrono::ceil<std::chrono::milliseconds>(until - Clock::now()).count();
    if (MHD_UNSIGNED_LONG_LONG own = 0; MHD_get_timeout(daemon, &own) == MHD_YES)
      timeout = std::min(timeout, static_cast<int64_t>(own));
    std::vector<pollfd> events{{MHD_get_daemon_info(daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, POLLIN, 0},
                               {wakeup_fd.get(), POLLIN, 0}};
    for (const Lingering& each : lingering) events.push_back({each.socket.get(), POLLIN, 0});
    wait_unless_interrupted(events, std::chrono::milliseconds(wakes_streams ? 0 : timeout));
    std::erase_if(lingering, [](const Lingering& each) {
      const ssize_t count = ::recv(each.socket.get(), nullptr, mib(1).bytes, MSG_DONTWAIT | MSG_TRUNC);
      return count == 0 || (count < 0 && errno != EAGAIN) || Clock::now() > each.until;
    });
    if (events[1].revents == 0) return;
    eventfd_t wakeups = 0;
    ::eventfd_read(wakeup_fd.get(), &wakeups);
    std::unique_lock lock(mutex);
    const std::vector<std::function<void()>> work = std::exchange(posted, {});
    lock.unlock();
    for (const std::function<void()>& each : work) each();
  }
};

Server::Server(const ServerOptions& options, Handlers handlers) : state_(std::make_unique<State>()) {
  State& state = *state_;
  state.handlers = std::move(handlers);
  state.is_secure = !options.certificate.empty();
  const auto pem = [](const std::string& text) { return const_cast<char*>(text.c_str()); };
  std::array<MHD_OptionItem, 4> tls{
      {{state.is_secure ? MHD_OPTION_HTTPS_MEM_CERT : MHD_OPTION_END, 0, pem(options.certificate)},
       {MHD_OPTION_HTTPS_MEM_KEY, 0, pem(options.key)},
       {MHD_OPTION_HTTPS_PRIORITIES, 0, const_cast<char*>("NORMAL:-VERS-TLS1.0:-VERS-TLS1.1")},
       {MHD_OPTION_END, 0, nullptr}}};
  const unsigned flags = MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME | (state.is_secure ? MHD_USE_TLS : 0);
  const Fd socket = listening_socket(options);
  state.daemon = MHD_start_daemon(
      flags, 0, nullptr, nullptr, State::on_request, &state, MHD_OPTION_LISTEN_SOCKET,
      check(::fcntl(socket.get(), F_DUPFD_CLOEXEC, 0), "dup"), MHD_OPTION_CONNECTION_LIMIT,
      options.max_connections, MHD_OPTION_CONNECTION_TIMEOUT, kStalledSeconds,
      MHD_OPTION_CONNECTION_MEMORY_LIMIT, static_cast<size_t>(kib(24).bytes), MHD_OPTION_NOTIFY_COMPLETED,
      State::on_completion, &state, MHD_OPTION_NOTIFY_CONNECTION, State::on_connection, &state,
      MHD_OPTION_ARRAY, tls.data(), MHD_OPTION_END);
  if (state.daemon != nullptr) return;
  if (state.is_secure) throw UserError("the certificate and the key must be in PEM, and belong together");
  throw JudgeError("the HTTP server did not start");
}

// The library cannot stop while a connection is suspended.
Server::~Server() {
  state_->is_closing = true;
  for (const Exchange* exchange : state_->awaited) MHD_resume_connection(exchange->connection);
  state_->ask_streams();
  MHD_stop_daemon(state_->daemon);
}

uint16_t Server::port() const { return MHD_get_daemon_info(state_->daemon, MHD_DAEMON_INFO_BIND_PORT)->port; }

void Server::post(std::function<void()> work) {
  const std::scoped_lock lock(state_->mutex);
  state_->posted.push_back(std::move(work));
  ::eventfd_write(state_->wakeup_fd.get(), 1);
}

void Server::wake_streams() { state_->wakes_streams = true; }

void Server::run() {
  State& state = *state_;
  for (Clock::time_point tick = Clock::now();;) {
    state.wait(tick);
    if (Clock::now() >= tick) {
      tick = Clock::now() + kTick;
      state.drop_the_slow();
      state.end_abandoned_streams();
      state.handlers.tick();
      state.wakes_streams = true;
    }
    if (std::exchange(state.wakes_streams, false)) state.ask_streams();
    MHD_run(state.daemon);
    if (state.failure) std::rethrow_exception(state.failure);
  }
}

}  // namespace judge::http
