#pragma once

#include "judge/core/sandbox/protocol.h"

namespace judge::launcher {

// Goes on as the first process of new namespaces, in a new root. The calling process stays outside, waits and
// never returns. This takes every kind of step that a machine may refuse, and needs no Setup, so it can be
// both the probe for the tier and a head start for the first sandbox.
void enter_namespaces(Channel& channel);

// Fills the new root with the view and the scratch folder, and lets go of the old one.
void mount_view(const LauncherSetup& setup, bool supervised);

}  // namespace judge::launcher
