#pragma once

namespace judge::cli {

struct Command;

// This is the main function of each command's program. It parses the command line, carries the command out,
// reports errors, handles signals and returns the exit status. If `make_command` is null, it only gives help.
int run_program(int count, char** arguments, Command (*make_command)());

}  // namespace judge::cli
