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
  // Absent where the kernel does not account for swap.
  write_control(folder_ / "memory.swap.max", "0");
}

Cgroup::~Cgroup() {
  constexpr int kAttempts = 2500;
  for (int attempt = 0; attempt < kAttempts && ::rmdir(folder_.c_str()) != 0 && errno == EBUSY; ++attempt) {
    if (!write_control(folder_ / "cgroup.kill", "1")) return;  // Before Linux 5.14.
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

Fd Cgroup::open_procs_file() const {
  return Fd(check(::open((folder_ / "cgroup.procs").c_str(), O_WRONLY | O_CLOEXEC), "cannot open a cgroup"));
}

void Cgroup::set_limits(const Limits& limits) {
  constexpr Size kForTheKernel = mib(16);
  const Size held{holds_output_ ? count("memory.stat", "shmem") : 0};
  holds_output_ = held > mib(1);
  const Size ceiling = limits.memory + limits.output + kForTheKernel + held;
  if (ceiling != ceiling_) set("memory.max", ceiling.bytes);
  if (limits.tasks != tasks_) set("pids.max", uint64_t{2} * limits.tasks);
  ceiling_ = ceiling;
  tasks_ = limits.tasks;
}

std::optional<Size> Cgroup::take_oom_kill() {
  const uint64_t before = std::exchange(kills_, count("memory.events", "oom_kill"));
  // A kill with no "oom" of this cgroup's own is the machine's want of memory.
  return kills_ > before && count("memory.events", "oom") > 0 ? std::optional(ceiling_) : std::nullopt;
}

void Cgroup::set(const char* control, uint64_t value) const {
  if (!write_control(folder_ / control, std::to_string(value)))
    throw_system_error("cannot write " + (folder_ / control).native());
}

uint64_t Cgroup::count(const char* control, std::string_view name) const {
  const std::string text = "\n" + read_kernel_file(folder_ / control);
  const size_t at = text.find(fmt::format("\n{} ", name));
  return at == std::string::npos ? 0 : std::strtoull(&text[at + name.size() + 2], nullptr, 10);
}

}  // namespace judge
