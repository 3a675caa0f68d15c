#include "judge/commands/cli/program.h"

#include <fcntl.h>
#include <semaphore.h>

#include <algorithm>
#include <csignal>
#include <thread>

#include "judge/commands/cli/command.h"
#include "judge/core/sandbox/delegation.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/shown_paths.h"
#include "judge/render/json.h"

namespace judge::cli {
namespace {

// The signal that interrupted the command. If none has arrived, the cause was a closed standard output.
std::atomic<int> last_signal = SIGPIPE;
sem_t signalled;

// A signal handler may not request a stop itself, so it only wakes the thread that does.
void on_signal(int signal) {
  if (signal == SIGPIPE) return;
  last_signal = signal;
  ::sem_post(&signalled);
}

// Returns a token that SIGINT, SIGTERM and SIGHUP trigger. Sending the same signal again kills the process.
// SIGPIPE does nothing, so that the write fails instead.
std::stop_token catch_signals() {
  ::sem_init(&signalled, 0, 0);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGPIPE}) {
    struct sigaction action {};
    ::sigaction(signal, nullptr, &action);
    // Under nohup, SIGHUP stays ignored.
    if (signal == SIGHUP && action.sa_handler == SIG_IGN) continue;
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

// Undoes what a careless parent may have left: closed standard streams, and children that reap themselves.
void repair_inherited_state() {
  for (int descriptor = 0; descriptor <= STDERR_FILENO; ++descriptor) {
    if (::fcntl(descriptor, F_GETFD) < 0) check(::open("/dev/null", O_RDWR), "open /dev/null");
  }
  std::signal(SIGCHLD, SIG_DFL);
}

Exit report_error(Context& context, bool json, const std::exception& error, Exit status) {
  context.print_error(error);
  if (json) std::ignore = write_all(STDOUT_FILENO, error_json(without_hidden_prefixes(error.what())));
  return status;
}

Exit run(int count, char** arguments, Command (*make_command)()) {
  Context context{environment_variable("JUDGE_COMMAND").value_or(count > 0 ? arguments[0] : "judge")};
  const bool json =
      std::any_of(arguments, arguments + count, [](std::string_view word) { return word == "--json"; });
  try {
    repair_inherited_state();
    const StopScope scope(catch_signals());
    const Command command = make_command != nullptr ? make_command() : Command();
    if (!parse_arguments(count, arguments, make_command != nullptr ? &command : nullptr, context))
      return Exit::success;
    return command.run(context);
  } catch (const UserError& error) {
    return report_error(context, json, error, Exit::bad_usage);
  } catch (const std::exception& error) {
    return report_error(context, json, error, Exit::judge_failed);
  }
}

}  // namespace

int run_program(int count, char** arguments, Command (*make_command)()) try {
  return static_cast<int>(run(count, arguments, make_command));
} catch (const Interrupted&) {
  // Everything has been cleaned up. Dying of the signal tells a shell to stop its loop too.
  end_delegation();
  std::signal(last_signal, SIG_DFL);
  std::raise(last_signal);
  return 128 + last_signal;
}

}  // namespace judge::cli
