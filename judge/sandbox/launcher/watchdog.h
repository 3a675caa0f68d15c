#pragma once

#include "judge/sandbox/launcher/spawn.h"

namespace judge::launcher {

// Runs the program until it ends, passes a limit, or the judge hangs up `judge_socket`. No process of the run
// is left when this returns.
Reply run_watched(const Confinement& confinement, const Request& request, int input, int output,
                  int judge_socket);

}  // namespace judge::launcher
