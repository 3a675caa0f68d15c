// The program that users start. It finds the command among the arguments, and replaces itself by that
// command's program. It uses only the C library, so that it adds almost nothing to the time of a command.

#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>
#include <span>

#include "judge/commands/cli/catalog.h"

namespace {

// The options that all commands share may stand before the command. None of their values is a command's name.
// Returns "help" if there is no command.
const char* command_among(std::span<char*> arguments) {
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

  std::array<char, PATH_MAX> own{};
  if (count < 1 || ::readlink("/proc/self/exe", own.data(), own.size() - 1) < 0) {
    std::perror("judge: cannot find its own folder in /proc");
    return kJudgeFailed;
  }
  *std::strrchr(own.data(), '/') = '\0';
  const char* command = command_among({arguments + 1, arguments + count});
  std::array<char, size_t{2} * PATH_MAX> program{};
  std::snprintf(program.data(), program.size(), "%s/../libexec/judge/judge-%s", own.data(), command);
  ::execv(program.data(), arguments);
  std::fprintf(stderr,
               "judge: cannot start %s: %s. Install the judge again, or in a checkout use scripts/judge, "
               "which builds what a command needs\n",
               program.data(), std::strerror(errno));
  return kJudgeFailed;
}
