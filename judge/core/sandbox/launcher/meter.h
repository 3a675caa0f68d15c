#pragma once

// Looks at a running program from outside.

#include "judge/core/sandbox/launcher/spawn.h"

namespace judge::launcher {

constexpr uint64_t kMaxScratchFiles = 10'000;

struct UsageSample {
  Duration cpu{};
  Size memory;  // resident and swapped pages, page tables, and scratch files
  uint64_t tasks = 0;
};

// The shared mappings that a run has asked for. The pages of one that has no file can leave the resident set
// and still be there, and nothing tells how many they are. So each counts in full while any part of it is
// mapped.
class SharedMappings {
 public:
  // One that seems to be of a file is kept too, as another thread could put /dev/zero in its place.
  void add(Size size, bool has_no_file);
  // The most that this many of them can hold.
  [[nodiscard]] Size max_size_of(size_t count) const;

  Size largest_without_file;

 private:
  std::vector<Size> largest_;  // first
};

// A thorough look also goes through the mappings, for their own cost and the memory that they keep.
enum class SampleDepth { quick, thorough };

UsageSample measure(const Confinement& confinement, pid_t leader, SampleDepth depth,
                    const SharedMappings& shared);

// Over all its threads; zero if it is gone.
Duration own_cpu(pid_t pid);
uint64_t threads_of(pid_t pid);

// From a process's /proc/PID/io, which must have been opened while it ran. See Usage::written.
Size bytes_written(int counters);

// Whether `input` is a file or an empty pipe, no thread is running, and one is blocked on reading.
bool is_waiting_for_input(const Confinement& confinement, pid_t leader, int input);

// The longest that any one thread of the run has been ready but without a core.
Duration time_waiting_for_a_core(const Confinement& confinement, pid_t leader);

}  // namespace judge::launcher
