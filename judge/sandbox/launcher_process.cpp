#include "judge/sandbox/launcher_process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/syscall.h>

#include <algorithm>
#include <climits>

#include "judge/sandbox/boost_process.h"
#include "judge/support/error.h"
#include "judge/support/interrupt.h"
#include "judge/support/places.h"

namespace judge {
namespace {

std::array<Fd, 2> socket_pair() {
  std::array<int, 2> ends{};
  check(::socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
  return {Fd(ends[0]), Fd(ends[1])};
}

long send_message(int socket, msghdr* message, int flags) { return ::sendmsg(socket, message, flags); }
long receive_message(int socket, msghdr* message, int flags) { return ::recvmsg(socket, message, flags); }

}  // namespace

struct LauncherProcess::Child {
  process::child process;
};

LauncherProcess::LauncherProcess() : LauncherProcess(socket_pair()) {}

LauncherProcess::LauncherProcess(std::array<Fd, 2> sockets)
    : channel_(std::move(sockets[0]), send_message, receive_message), child_(std::make_unique<Child>()) {
  const auto connect = [socket = sockets[1].get()](auto& /*executor*/) {
    // A session of its own keeps the terminal's signals from the launcher.
    ::setsid();
    ::dup2(socket, STDIN_FILENO);
    ::fcntl(STDIN_FILENO, F_SETFD, 0);
  };
  const std::string program = launcher_program();
  std::error_code error;
  child_->process = process::child(process::exe = program, process::environment(),
                                   process::extend::on_exec_setup = connect, error);
  if (error) throw JudgeError("cannot start " + program + ": " + error.message());
}

LauncherProcess::~LauncherProcess() {
  channel_.close();
  const Fd handle(static_cast<int>(::syscall(SYS_pidfd_open, child_->process.id(), 0)));
  constexpr int kGraceMilliseconds = 5000;
  pollfd exit{handle.get(), POLLIN, 0};
  std::error_code ignored;
  if (handle && ::poll(&exit, 1, kGraceMilliseconds) == 0) child_->process.terminate(ignored);
  child_->process.wait(ignored);
}

void LauncherProcess::send(std::string_view message, std::span<const int> descriptors) {
  if (!channel_.send(message, descriptors)) throw LauncherLost();
}

Channel::Packet LauncherProcess::receive(Duration patience) {
  std::array<pollfd, 2> events{{{channel_.descriptor(), POLLIN, 0}, {interrupt_descriptor(), POLLIN, 0}}};
  const auto timeout = static_cast<int>(std::min<int64_t>(patience.count() / 1000, INT_MAX));
  int ready = 0;
  do {
    ready = ::poll(events.data(), events.size(), timeout);
    throw_if_interrupted();
  } while (ready < 0 && errno == EINTR);
  std::optional<Channel::Packet> packet = ready > 0 ? channel_.receive() : std::nullopt;
  if (!packet) throw LauncherLost();
  return std::move(*packet);
}

}  // namespace judge
