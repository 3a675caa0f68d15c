#include <fcntl.h>

#include <algorithm>
#include <csignal>

#include "judge/cli/parser.h"
#include "judge/cli/signals.h"
#include "judge/report/json.h"
#include "judge/sandbox/delegation.h"
#include "judge/support/interrupt.h"
#include "judge/support/places.h"
#include "judge/support/shown_paths.h"

namespace judge::cli {
namespace {

// Undoes what a careless parent may have left: closed standard streams, and children that reap themselves.
void settle_in() {
  for (int descriptor = 0; descriptor <= STDERR_FILENO; ++descriptor) {
    if (::fcntl(descriptor, F_GETFD) < 0) check(::open("/dev/null", O_RDWR), "open /dev/null");
  }
  std::signal(SIGCHLD, SIG_DFL);
}

Exit complain(Context& context, bool json, const std::exception& error, Exit status) {
  context.complain(error);
  if (json) std::ignore = write_all(STDOUT_FILENO, error_json(with_shown_paths(error.what())));
  return status;
}

Exit run(int count, char** arguments) {
  Context context{environment_variable("JUDGE_COMMAND").value_or(count > 0 ? arguments[0] : "judge")};
  const bool json =
      std::any_of(arguments, arguments + count, [](std::string_view word) { return word == "--json"; });
  try {
    settle_in();
    const StopScope scope(catch_signals());
    const std::vector<Command> commands = all_commands();
    const Command* command = parse_arguments(count, arguments, commands, context);
    return command == nullptr ? Exit::success : command->run(context);
  } catch (const UserError& error) {
    return complain(context, json, error, Exit::bad_usage);
  } catch (const std::exception& error) {
    return complain(context, json, error, Exit::judge_failed);
  }
}

}  // namespace
}  // namespace judge::cli

int main(int count, char** arguments) {
  try {
    return static_cast<int>(judge::cli::run(count, arguments));
  } catch (const judge::Interrupted&) {
    judge::end_delegation();
    judge::cli::die_of_signal();
  }
}
