#pragma once

#include "judge/core/sandbox/launcher/spawn.h"

namespace judge::launcher {

// Runs a program until it ends, exceeds a limit, or is stopped by the judge, which may send a command or
// close the socket. No process of the run is left when this returns.
//
// `extra_descriptor` is the file for a copy of standard error if the request sets `copies_diagnostics`.
// Otherwise it is a fork server's control socket, or -1.
LauncherReply run_watched(const LauncherState& launcher, const RunRequest& request, int input, Fd output,
                          int extra_descriptor, Channel& judge);

}  // namespace judge::launcher
