#pragma once

#include <vector>

#include "judge/core/sandbox/protocol.h"

namespace judge::launcher {

// The view as Landlock rules. Each run gets a domain of its own, so that it cannot trace or signal its
// launcher, and can read no process's entry in /proc but its own.
class Landlock {
 public:
  // Opens the view's paths.
  Landlock(const LauncherSetup& setup, bool supervised);

  // Confines the calling process. Safe between vfork and exec. Negative on failure.
  [[nodiscard]] long restrict_self() const;

 private:
  struct Rule {
    Fd path;
    uint64_t access;
  };

  void add(const char* path, uint64_t access);

  int abi_;
  std::vector<Rule> rules_;
};

}  // namespace judge::launcher
