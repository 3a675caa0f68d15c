#pragma once

#include <optional>

#include "judge/core/sandbox/limits.h"
#include "judge/core/support/fd.h"
#include "judge/core/support/files.h"

namespace judge {

// The cgroup of one launcher. The launcher's programs inherit the cgroup, so it adds no cost to a run. Its
// limits are ceilings a little above the limits that the launcher's watchdog enforces, so verdicts follow the
// same rules with or without a cgroup. But the ceilings also apply between the watchdog's samples, and they
// cover kernel memory. Failures throw JudgeError.
class Cgroup : boost::noncopyable {
 public:
  explicit Cgroup(const fs::path& parent);
  // Kills any process that is still in the cgroup, and removes the cgroup.
  ~Cgroup();

  // Opens cgroup.procs for writing. A process joins the cgroup by writing "0" to this descriptor.
  [[nodiscard]] Fd open_procs_file() const;
  // Sets the memory and task ceilings for a run with these limits. Call it before each run.
  void set_limits(const Limits& limits);
  // Records that the judge may keep a run's output in memory. The kernel goes on charging that memory to this
  // cgroup, so set_limits() adds it to the ceiling.
  void note_large_output() { holds_output_ = true; }
  // Returns the memory ceiling if, since the last call, the kernel has killed a process for reaching it.
  std::optional<Size> take_oom_kill();

 private:
  void write_limit(const char* control, uint64_t value) const;
  [[nodiscard]] uint64_t read_counter(const char* control, std::string_view name) const;

  fs::path folder_;
  Size memory_ceiling_;
  unsigned task_limit_ = 0;
  uint64_t oom_kills_ = 0;
  bool holds_output_ = false;
};

}  // namespace judge
