#pragma once

namespace judge::cli {

struct Command;

// The whole of a command's program: it reads the command line, carries the command out, reports errors and
// handles signals. With null, the program only gives help. Returns the exit status.
int run_program(int count, char** arguments, Command (*make_command)());

}  // namespace judge::cli
