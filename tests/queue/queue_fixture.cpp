#include "tests/queue/queue_fixture.h"

#include <netinet/in.h>

namespace judge::test {
namespace {

// Below the ports that the kernel hands out, so that it stays free while the server is down.
int free_port() {
  constexpr int kFirst = 20'000;
  constexpr int kCount = 10'000;
  for (int attempt = 0; attempt < kCount; ++attempt) {
    const int port = kFirst + (::getpid() + attempt) % kCount;
    const sockaddr_in address{AF_INET, htons(static_cast<uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
    const Fd socket(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
    if (::bind(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0) return port;
  }
  throw std::runtime_error("no port is free");
}

}  // namespace

QueueFixture::QueueFixture() : port_(free_port()) {}

void QueueFixture::start_server(const std::string& settings) {
  server.reset();
  const Strings words{installed({"nats-server"}), "-c",
                      write("server.conf", fmt::format("listen: 127.0.0.1:{}\n{}\n", port_, settings))};
  server = std::make_unique<Started>(words, Strings(), [&] {
    if (::chdir(path().c_str()) != 0) ::_exit(126);
  });
  await_complaint(*server, "Server is ready");
}

std::string QueueFixture::url(const std::string& before_host) const {
  return fmt::format("{}127.0.0.1:{}", before_host, port_);
}

std::unique_ptr<Started> QueueFixture::start_worker(const std::string& name, Strings more) {
  more.insert(more.begin(), {"worker", "--queue", url(), "--name", name, "-j1"});
  const std::string home = std::exchange(environment["HOME"], path() / "workers" / name);
  auto worker = std::make_unique<Started>(start(more));
  environment["HOME"] = home;
  return worker;
}

Strings QueueFixture::queued(Strings more) const {
  more.insert(more.begin(), {"--queue", url(), "--worker-timeout", "1s"});
  return more;
}

void QueueFixture::await_complaint(const Started& process, const std::string& text) {
  eventually([&] { return contains(process.complaints(), text) || !process.is_running(); });
  if (!contains(process.complaints(), text))
    throw std::runtime_error(fmt::format("no '{}' in:\n{}", text, process.complaints()));
}

}  // namespace judge::test
