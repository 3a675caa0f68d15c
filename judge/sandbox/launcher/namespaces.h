#pragma once

#include "judge/sandbox/protocol.h"

namespace judge::launcher {

// Forks into new user, mount, PID, network, IPC and UTS namespaces, and returns only in the child: process 1
// of a world whose root holds just the view, read-only, and a tmpfs for scratch. The parent waits and exits.
void enter_namespaces(const Setup& setup, Channel& channel);

}  // namespace judge::launcher
