#pragma once

#include <optional>

#include "judge/core/sandbox/limits.h"
#include "judge/core/support/fd.h"
#include "judge/core/support/files.h"

namespace judge {

// The cgroup of one launcher, whose runs are born in it at no cost. Its limits are ceilings a little above
// the watchdog's, so the same rules decide a verdict with or without it. But they hold between the watchdog's
// looks, and cover the kernel's memory. Failures throw JudgeError.
class Cgroup : boost::noncopyable {
 public:
  explicit Cgroup(const fs::path& parent);
  // Kills whatever is still in it.
  ~Cgroup();

  // A process joins by writing "0" to this.
  [[nodiscard]] Fd open_procs_file() const;
  // Before each run.
  void set_limits(const Limits& limits);
  // Says that the judge may keep a run's output, which stays on this cgroup's account.
  void note_large_output() { holds_output_ = true; }
  // The ceiling, if the kernel has killed a process for reaching it since the last call.
  std::optional<Size> take_oom_kill();

 private:
  void set(const char* control, uint64_t value) const;
  [[nodiscard]] uint64_t count(const char* control, std::string_view name) const;

  fs::path folder_;
  Size ceiling_;
  unsigned tasks_ = 0;
  uint64_t kills_ = 0;
  bool holds_output_ = false;
};

}  // namespace judge
