#pragma once

#include <vector>

#include "judge/core/sandbox/protocol.h"

namespace judge::launcher {

// The Landlock rules that limit a program to its sandbox's readable paths and scratch folder. Each run gets a
// Landlock domain of its own, so that it cannot trace or signal its launcher, and can read no process's
// folder in /proc except its own.
class Landlock {
 public:
  // Opens the paths that the rules refer to. Nothing is restricted until restrict_self() is called.
  Landlock(const LauncherSetup& setup, bool supervised);

  // Confines the calling process. It is safe to call between vfork and exec. Returns a negative number on
  // failure.
  [[nodiscard]] long restrict_self() const;

 private:
  // An open file or folder, with the LANDLOCK_ACCESS_FS rights that programs have on it and below it.
  struct Rule {
    Fd path;
    uint64_t access;
  };

  void add(const char* path, uint64_t access);

  int abi_;
  std::vector<Rule> rules_;
};

}  // namespace judge::launcher
