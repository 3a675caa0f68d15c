// The launcher: a small single-threaded process that confines itself once and then runs programs on request.
//
// Small matters because a child's peak memory starts from the size of the process that spawned it. The judge
// is at the other end of standard input; protocol.h has the conversation.

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <cstdlib>

#include "judge/core/sandbox/launcher/landlock.h"
#include "judge/core/sandbox/launcher/namespaces.h"
#include "judge/core/sandbox/launcher/privileges.h"
#include "judge/core/sandbox/launcher/watchdog.h"
#include "judge/core/support/pack.h"

namespace judge::launcher {
namespace {

// Undoes whatever the judge's own parent left in place. Returns the socket to the judge.
Fd reset_process() {
  for (int signal = 1; signal < NSIG; ++signal) std::signal(signal, SIG_DFL);
  sigset_t none;
  ::sigemptyset(&none);
  ::sigprocmask(SIG_SETMASK, &none, nullptr);
  ::umask(022);
  for (const std::string& name : names_in("/proc/self/fd")) {
    if (name != "0") ::close(std::stoi(name));
  }
  // With 0 to 4 taken, no descriptor that a run is given can already sit where another has to go.
  Fd socket(::fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 5));
  ::close(STDIN_FILENO);
  for (int slot = 0; slot < 5; ++slot) check(::open("/", O_PATH | O_CLOEXEC), "open /");
  return socket;
}

// Returns the scratch folder and the filter's listener.
std::pair<Fd, Fd> confine(const LauncherSetup& setup, std::optional<Landlock>& landlock) {
  const bool supervised = setup.tier != Tier::none && can_supervise();
  if (setup.tier == Tier::namespaces) mount_view(setup, supervised);
  if (setup.tier == Tier::landlock) landlock.emplace(setup, supervised);
  Fd scratch(
      check(::open(setup.scratch.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC), "open the scratch folder"));
  check(::fchdir(scratch.get()), "enter the scratch folder");
  if (setup.tier != Tier::none) drop_privileges();
  if (setup.tier == Tier::namespaces) check(::prctl(PR_SET_PDEATHSIG, SIGKILL), "PR_SET_PDEATHSIG");
  check(::prctl(PR_SET_CHILD_SUBREAPER, 1), "PR_SET_CHILD_SUBREAPER");
  const rlimit no_core{0, 0};
  check(::setrlimit(RLIMIT_CORE, &no_core), "disable core dumps");
  return {std::move(scratch), setup.tier != Tier::none ? load_main_filter(setup, supervised) : Fd()};
}

void serve(Channel& channel, bool in_namespaces) {
  if (in_namespaces) {
    enter_namespaces(channel);
    leave_groups();
  }
  channel.send(pack(LauncherReply{}));
  std::optional<Channel::Packet> packet = channel.receive();
  if (!packet) return;
  const auto setup = unpack<LauncherSetup>(packet->bytes);
  std::optional<Landlock> landlock;
  const auto [scratch, listener] = confine(setup, landlock);
  const Confinement confinement{setup, landlock ? &*landlock : nullptr, scratch.get(), listener.get()};
  channel.send(pack(LauncherReply{}), std::array{scratch.get()});

  while ((packet = channel.receive())) {
    if (packet->descriptors.empty()) continue;  // An order for a run that had just ended.
    const auto request = unpack<RunRequest>(packet->bytes);
    std::vector<Fd>& given = packet->descriptors;
    given.resize(3);
    const LauncherReply reply =
        run_watched(confinement, request, given[0].get(), std::move(given[1]), given[2].get(), channel);
    packet.reset();
    channel.send(pack(reply));
  }
}

}  // namespace
}  // namespace judge::launcher

int main(int count, char** arguments) {
  using namespace judge;
  std::optional<Channel> channel;
  try {
    channel.emplace(launcher::reset_process(), launcher::send_message, launcher::receive_message);
    launcher::serve(*channel, count > 1 && arguments[1] == kInNamespaces);
    return EXIT_SUCCESS;
  } catch (const std::exception& error) {
    try {
      if (channel) channel->send(pack(LauncherReply{.failure = error.what()}));
    } catch (const std::exception&) {
      return EXIT_FAILURE;  // The judge sees the socket close.
    }
    return EXIT_FAILURE;
  }
}
