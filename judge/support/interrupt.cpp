#include "judge/support/interrupt.h"

#include <poll.h>
#include <sys/eventfd.h>

#include <atomic>
#include <cerrno>
#include <csignal>

#include "judge/support/error.h"

namespace judge {
namespace {

std::atomic<int> received = 0;
std::atomic<int> descriptor = -1;

void on_signal(int signal) {
  const int saved = errno;
  received = signal;
  ::eventfd_write(descriptor, 1);
  errno = saved;
}

}  // namespace

void catch_interrupts() {
  descriptor = check(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd");
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    struct sigaction action {};
    ::sigaction(signal, nullptr, &action);
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;  // nohup
    action.sa_handler = on_signal;
    action.sa_flags = signal == SIGPIPE ? SA_RESTART : static_cast<int>(SA_RESTART | SA_RESETHAND);
    ::sigaction(signal, &action, nullptr);
  }
}

int interrupt_descriptor() { return descriptor; }

void throw_if_interrupted() {
  if (const int signal = received; signal != 0) throw Interrupted{signal};
}

void sleep_unless_interrupted(std::chrono::milliseconds time) {
  pollfd signalled{descriptor, POLLIN, 0};
  ::poll(&signalled, 1, static_cast<int>(time.count()));
  throw_if_interrupted();
}

}  // namespace judge
