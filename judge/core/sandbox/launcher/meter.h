#pragma once

// Measures a running program from outside, mostly through /proc.

#include "judge/core/sandbox/launcher/spawn.h"

namespace judge::launcher {

// The maximum number of files and folders in a scratch folder.
constexpr uint64_t kMaxScratchFiles = 10'000;

// What a run is using at one moment, over all its processes. `tasks` counts their threads.
struct UsageSample {
  Duration cpu{};
  // The total of resident and swapped pages, page tables and scratch files.
  Size memory;
  uint64_t tasks = 0;
};

// The sizes of the shared memory mappings that a run has requested. The pages of a shared mapping without a
// file can leave the resident set and still exist, and the kernel does not report how many they are. So each
// such mapping counts in full for as long as any part of it is mapped.
class SharedMappings {
 public:
  // Records a requested mapping. A mapping that seems to be of a file is recorded too, because another thread
  // could replace that descriptor with /dev/zero before the kernel uses it.
  void add(Size size, bool has_no_file);
  // Returns an upper bound on the total size of any `count` of the recorded mappings.
  [[nodiscard]] Size max_size_of(size_t count) const;

  // The size of the largest recorded mapping that has no file, or zero if there is none.
  Size largest_without_file;

 private:
  // The sizes of the largest recorded mappings, in descending order.
  std::vector<Size> sizes_;
};

// How much measure() examines. A thorough sample also reads the process's list of mappings, to count their
// cost to the kernel and the memory that they keep alive.
enum class SampleDepth { quick, thorough };

// Measures the run whose first process is `leader`.
UsageSample measure(const LauncherState& launcher, pid_t leader, SampleDepth depth,
                    const SharedMappings& shared);

// Returns the CPU time of all the process's threads, or zero if the process is gone.
Duration cpu_time_of(pid_t pid);
uint64_t thread_count_of(pid_t pid);

// Returns the number of bytes that a process has written, for Usage::written. `io_file` is the process's
// /proc/PID/io, which must have been opened while the process ran. Returns the maximum size if the file
// cannot be read.
Size bytes_written(int io_file);

// Returns whether the run is blocked waiting for input: `input` is a file or an empty pipe, no thread is
// running, and some thread is blocked in a read, poll or select.
bool is_waiting_for_input(const LauncherState& launcher, pid_t leader, int input);

// Returns the longest time that any one thread of the run has spent ready to run but without a core.
Duration time_waiting_for_a_core(const LauncherState& launcher, pid_t leader);

}  // namespace judge::launcher
