#pragma once

#include "judge/core/sandbox/launcher/spawn.h"

namespace judge::launcher {

// Runs the program until it ends, passes a limit, or the judge stops it or hangs up. No process of the run
// is left when this returns.
LauncherReply run_watched(const Confinement& confinement, const RunRequest& request, int input, Fd output,
                          int third, Channel& judge);

}  // namespace judge::launcher
