#include "judge/core/sandbox/cgroup.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include <cstdlib>
#include <thread>

#include "judge/core/sandbox/delegation.h"
#include "judge/core/support/error.h"

namespace judge {

Cgroup::Cgroup(const fs::path& parent) : folder_(parent / new_cgroup_name()) {
  check(::mkdir(folder_.c_str(), 0755), "cannot make a cgroup in " + parent.native());
  // A failure is ignored, because this file is absent where the kernel does not account for swap.
  write_control(folder_ / "memory.swap.max", "0");
}

Cgroup::~Cgroup() {
  constexpr int kMaxAttempts = 2500;
  for (int attempt = 0; attempt < kMaxAttempts && ::rmdir(folder_.c_str()) != 0 && errno == EBUSY;
       ++attempt) {
    // Linux before 5.14 has no cgroup.kill, so there is no point in waiting.
    if (!write_control(folder_ / "cgroup.kill", "1")) return;
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

Fd Cgroup::open_procs_file() const {
  return Fd(check(::open((folder_ / "cgroup.procs").c_str(), O_WRONLY | O_CLOEXEC), "cannot open a cgroup"));
}

void Cgroup::set_limits(const Limits& limits) {
  constexpr Size kKernelAllowance = mib(16);
  const Size earlier_outputs{holds_output_ ? read_counter("memory.stat", "shmem") : 0};
  holds_output_ = earlier_outputs > mib(1);
  const Size ceiling = limits.memory + limits.output + kKernelAllowance + earlier_outputs;
  if (ceiling != memory_ceiling_) write_limit("memory.max", ceiling.bytes);
  if (limits.tasks != task_limit_) write_limit("pids.max", uint64_t{2} * limits.tasks);
  memory_ceiling_ = ceiling;
  task_limit_ = limits.tasks;
}

std::optional<Size> Cgroup::take_oom_kill() {
  const uint64_t previous_kills = std::exchange(oom_kills_, read_counter("memory.events", "oom_kill"));
  // If this cgroup has had no "oom" event of its own, the kill means that the whole machine ran out of
  // memory.
  return oom_kills_ > previous_kills && read_counter("memory.events", "oom") > 0
             ? std::optional(memory_ceiling_)
             : std::nullopt;
}

void Cgroup::write_limit(const char* control, uint64_t value) const {
  if (!write_control(folder_ / control, std::to_string(value)))
    throw_system_error("cannot write " + (folder_ / control).native());
}

// Returns the number on the line "NAME NUMBER" of a control file, or zero if there is no such line.
uint64_t Cgroup::read_counter(const char* control, std::string_view name) const {
  const std::string text = "\n" + read_kernel_file(folder_ / control);
  const size_t at = text.find(fmt::format("\n{} ", name));
  return at == std::string::npos ? 0 : std::strtoull(&text[at + name.size() + 2], nullptr, 10);
}

}  // namespace judge
