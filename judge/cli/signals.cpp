#include "judge/cli/signals.h"

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace judge::cli {
namespace {

std::atomic<int> last_signal = SIGPIPE;
sem_t signalled;

// A handler can do little more. A thread does the rest.
void on_signal(int signal) {
  if (signal == SIGPIPE) return;
  last_signal = signal;
  ::sem_post(&signalled);
}

}  // namespace

std::stop_token catch_signals() {
  ::sem_init(&signalled, 0, 0);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    struct sigaction action {};
    ::sigaction(signal, nullptr, &action);
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;  // nohup
    action.sa_handler = on_signal;
    action.sa_flags = signal == SIGPIPE ? SA_RESTART : static_cast<int>(SA_RESTART | SA_RESETHAND);
    ::sigaction(signal, &action, nullptr);
  }
  const std::stop_source source;
  std::thread([source] {
    while (::sem_wait(&signalled) != 0) continue;
    source.request_stop();
  }).detach();
  return source.get_token();
}

void die_of_signal() {
  std::signal(last_signal, SIG_DFL);
  std::raise(last_signal);
  std::_Exit(128 + last_signal);
}

}  // namespace judge::cli
