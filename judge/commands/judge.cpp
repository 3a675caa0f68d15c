// The `judge` executable that users start. It finds the command among the arguments, and execs that command's
// own executable, such as libexec/judge/judge-run. It uses only the C library, so that it adds almost no
// start-up time.

#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>
#include <span>

#include "judge/commands/cli/catalog.h"

namespace {

// Returns the name of the command in the arguments, or "help" if there is none. Options that all commands
// share may come before the command. No valid value of such an option is the name of a command.
const char* find_command_name(std::span<char*> arguments) {
  bool is_value = false;
  for (const std::string_view word : arguments) {
    if (judge::cli::find_command(word) != nullptr) return word.data();
    if (!word.starts_with('-') && !is_value) break;
    is_value = word == "-j" || word == "--jobs" || word == "--isolation";
  }
  return "help";
}

}  // namespace

int main(int count, char** arguments) {
  constexpr int kJudgeFailed = 3;
  if (count == 2 && std::string_view(arguments[1]) == "--version")
    return std::puts("judge " JUDGE_VERSION) < 0 ? kJudgeFailed : 0;

  std::array<char, PATH_MAX> bin_folder{};
  if (count < 1 || ::readlink("/proc/self/exe", bin_folder.data(), bin_folder.size() - 1) < 0) {
    std::perror("judge: cannot find its own folder in /proc");
    return kJudgeFailed;
  }
  // Cut the file name off the path of this executable.
  *std::strrchr(bin_folder.data(), '/') = '\0';
  const char* command = find_command_name({arguments + 1, arguments + count});
  std::array<char, size_t{2} * PATH_MAX> program{};
  std::snprintf(program.data(), program.size(), "%s/../libexec/judge/judge-%s", bin_folder.data(), command);
  ::execv(program.data(), arguments);
  std::fprintf(stderr,
               "judge: cannot start %s: %s. Install the judge again, or in a checkout use scripts/judge, "
               "which builds what a command needs\n",
               program.data(), std::strerror(errno));
  return kJudgeFailed;
}
