// The build runs this program to write the manual page and the shell completions into the working folder.

#include <cstdio>

#include "judge/install/command_reference.h"

int main(int count, char** arguments) {
  using namespace judge;
  try {
    if (count != 2) throw UserError("expected the path of the manual page's template");
#define JUDGE_MAKE_COMMAND(name, summary) cli::name##_command(),
    const install::Commands commands{JUDGE_COMMANDS(JUDGE_MAKE_COMMAND)};
#undef JUDGE_MAKE_COMMAND
    write_file("judge.1", install::manual_page(commands, read_file(arguments[1], mib(1))));
    write_file("judge.bash", install::bash_completion(commands));
    write_file("_judge", install::zsh_completion(commands));
    write_file("judge.fish", install::fish_completion(commands));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
