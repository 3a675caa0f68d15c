#include "judge/core/sandbox/launcher_process.h"

#include <fcntl.h>
#include <sys/syscall.h>

#include <algorithm>
#include <climits>

#include "judge/core/sandbox/boost_process.h"
#include "judge/core/support/error.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/pack.h"
#include "judge/core/support/paths.h"

namespace judge {
namespace {

long send_message(int socket, msghdr* message, int flags) { return ::sendmsg(socket, message, flags); }
long receive_message(int socket, msghdr* message, int flags) { return ::recvmsg(socket, message, flags); }

}  // namespace

struct LauncherProcess::Child {
  process::child process;
};

LauncherProcess::LauncherProcess(Tier tier, const fs::path& cgroups)
    : LauncherProcess(tier, cgroups, packet_sockets()) {
  const auto reply = unpack<LauncherReply>(receive(kLauncherTimeout).bytes);
  if (!reply.failure.empty()) throw JudgeError(reply.failure);
}

LauncherProcess::LauncherProcess(Tier tier, const fs::path& cgroups, std::array<Fd, 2> sockets)
    : cgroup_(cgroups.empty() ? nullptr : std::make_unique<Cgroup>(cgroups)),
      channel_(std::move(sockets[0]), send_message, receive_message),
      child_(std::make_unique<Child>()) {
  const Fd entrance = cgroup_ ? cgroup_->open_procs_file() : Fd();
  int refusal = 0;
  // After vfork, so it shares this memory.
  const auto connect = [&](auto& /*executor*/) {
    if (entrance && ::write(entrance.get(), "0", 1) != 1) {
      refusal = errno;
      ::_exit(1);
    }
    // A session of its own keeps the terminal's signals from the launcher.
    ::setsid();
    ::dup2(sockets[1].get(), STDIN_FILENO);
    ::fcntl(STDIN_FILENO, F_SETFD, 0);
  };
  const std::string program = installed_program("launcher");
  const std::vector<std::string> arguments(tier == Tier::namespaces ? 1 : 0, std::string(kInNamespaces));
  std::error_code error;
  child_->process =
      process::child(process::exe = program, process::args = arguments, process::environment(),
                     process::posix::use_vfork, process::extend::on_exec_setup = connect, error);
  if (error) throw JudgeError("cannot start " + program + ": " + error.message());
  sockets[1].reset();
  if (refusal == 0) return;
  child_->process.wait(error);
  errno = refusal;
  throw_system_error("cannot move a process into " + cgroups.native());
}

LauncherProcess::~LauncherProcess() {
  channel_.close();
  const Fd handle(static_cast<int>(::syscall(SYS_pidfd_open, child_->process.id(), 0)));
  constexpr std::chrono::seconds kGrace(5);
  std::error_code ignored;
  if (handle && !is_readable(handle.get(), kGrace)) child_->process.terminate(ignored);
  child_->process.wait(ignored);
}

void LauncherProcess::send(std::string_view message, std::span<const int> descriptors) {
  if (!channel_.send(message, descriptors)) throw LauncherLost();
}

Channel::Packet LauncherProcess::receive(Duration timeout) {
  const bool is_ready = wait_unless_interrupted(channel_.descriptor(), timeout);
  std::optional<Channel::Packet> packet = is_ready ? channel_.receive() : std::nullopt;
  if (!packet) throw LauncherLost();
  return std::move(*packet);
}

}  // namespace judge
