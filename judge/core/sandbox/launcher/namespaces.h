#pragma once

#include "judge/core/sandbox/protocol.h"

namespace judge::launcher {

// Forks into new namespaces. The child returns from this call as their first process, in a new, nearly empty
// root. The parent stays outside, waits for the child and never returns.
//
// This takes every kind of step that a machine may refuse, and needs no LauncherSetup. So it can both show
// whether the tier works and be done ahead of the first sandbox.
void enter_namespaces(Channel& channel);

// Mounts the readable paths, the devices and the scratch folder in the new root. Then detaches the old root
// and makes the new root read-only.
void mount_view(const LauncherSetup& setup, bool supervised);

}  // namespace judge::launcher
