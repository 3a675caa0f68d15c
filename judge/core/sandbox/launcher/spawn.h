#pragma once

#include <chrono>

#include "judge/core/sandbox/protocol.h"

namespace judge::launcher {

class Landlock;

// What the launcher set up once, for every run.
struct Confinement {
  const LauncherSetup& setup;
  const Landlock* landlock;  // null in the other tiers
  int scratch;
  int listener;  // for the calls that the filter hands over; -1 if it hands over none
};

struct Descriptors {
  int input;
  int output;
  int diagnostics;
  int control;  // of a fork server; otherwise -1
};

struct Child {
  pid_t pid;  // also the id of its process group
  Fd handle;  // readable once it has ended
  std::chrono::steady_clock::time_point started;
};

// Starts the program, with its limits, in a new session. Throws JudgeError if set-up or exec fails, which is
// thereby never mistaken for a crash of the program.
Child spawn(const Confinement& confinement, const RunRequest& request, const Descriptors& descriptors);

}  // namespace judge::launcher
