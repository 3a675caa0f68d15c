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

// Creates a cgroup in `parent`. Returns null if `parent` is empty.
std::unique_ptr<Cgroup> make_cgroup(const fs::path& parent) {
  return parent.empty() ? nullptr : std::make_unique<Cgroup>(parent);
}

}  // namespace

// Wraps Boost.Process's handle, to keep that library out of the header.
struct LauncherProcess::Child {
  process::child process;
};

LauncherProcess::LauncherProcess(Tier tier, const fs::path& cgroup_parent)
    : LauncherProcess(tier, cgroup_parent, packet_sockets()) {
  const auto reply = unpack<LauncherReply>(receive(kLauncherTimeout).bytes);
  if (!reply.failure.empty()) throw JudgeError(reply.failure);
}

LauncherProcess::LauncherProcess(Tier tier, const fs::path& cgroup_parent, std::array<Fd, 2> sockets)
    : cgroup_(make_cgroup(cgroup_parent)),
      channel_(std::move(sockets[0]), send_message, receive_message),
      child_(std::make_unique<Child>()) {
  const Fd procs_file = cgroup_ ? cgroup_->open_procs_file() : Fd();
  int cgroup_errno = 0;
  // This runs in the child between vfork and exec. The child shares this memory, so it can report through
  // `cgroup_errno`.
  const auto prepare_child = [&](auto& /*executor*/) {
    if (procs_file && ::write(procs_file.get(), "0", 1) != 1) {
      cgroup_errno = errno;
      ::_exit(1);
    }
    // In a session of its own, the launcher does not get the terminal's signals, such as Ctrl-C.
    ::setsid();
    ::dup2(sockets[1].get(), STDIN_FILENO);
    ::fcntl(STDIN_FILENO, F_SETFD, 0);
  };
  const std::string program = installed_program("launcher");
  std::vector<std::string> arguments;
  if (tier == Tier::namespaces) arguments.emplace_back(kInNamespaces);
  std::error_code error;
  child_->process =
      process::child(process::exe = program, process::args = arguments, process::environment(),
                     process::posix::use_vfork, process::extend::on_exec_setup = prepare_child, error);
  if (error) throw JudgeError("cannot start " + program + ": " + error.message());
  sockets[1].reset();
  if (cgroup_errno == 0) return;
  child_->process.wait(error);
  errno = cgroup_errno;
  throw_system_error("cannot move a process into " + cgroup_parent.native());
}

LauncherProcess::~LauncherProcess() {
  // A launcher exits when its socket closes. It is killed only if it has not exited within the grace period.
  channel_.close();
  const Fd pidfd(static_cast<int>(::syscall(SYS_pidfd_open, child_->process.id(), 0)));
  constexpr std::chrono::seconds kGracePeriod(5);
  std::error_code ignored;
  if (pidfd && !is_readable(pidfd.get(), kGracePeriod)) child_->process.terminate(ignored);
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
