#include "judge/support/parallel.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "judge/support/interrupt.h"

namespace judge {

size_t physical_cores() {
  cpu_set_t allowed;
  if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0) return 1;
  std::set<std::string> cores;
  for (size_t cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (!CPU_ISSET(cpu, &allowed)) continue;
    std::string siblings = std::to_string(cpu);
    std::ifstream("/sys/devices/system/cpu/cpu" + siblings + "/topology/thread_siblings_list") >> siblings;
    cores.insert(siblings);
  }
  size_t quota = 0;
  size_t period = 0;
  const bool limited = (std::ifstream("/sys/fs/cgroup/cpu.max") >> quota >> period) && period > 0;
  return std::max<size_t>(1, limited ? std::min(cores.size(), quota / period) : cores.size());
}

void run_workers(size_t workers, const std::function<void(size_t)>& work) {
  std::vector<std::exception_ptr> failures(workers);
  const auto guarded = [&](size_t worker) {
    try {
      work(worker);
    } catch (...) {
      failures[worker] = std::current_exception();
    }
  };
  {
    std::vector<std::jthread> threads;
    for (size_t worker = 1; worker < workers; ++worker) threads.emplace_back(guarded, worker);
    if (workers > 0) guarded(0);
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

void parallel_for(size_t workers, size_t count, const std::function<void(size_t, size_t)>& work) {
  std::atomic<size_t> next = 0;
  std::mutex mutex;
  size_t failed_index = count;
  std::exception_ptr failure;
  run_workers(std::min(workers, count), [&](size_t worker) {
    for (size_t index = next++; index < count; index = next++) {
      try {
        throw_if_interrupted();
        work(worker, index);
      } catch (...) {
        next = count;
        const std::scoped_lock lock(mutex);
        if (index < failed_index) {
          failed_index = index;
          failure = std::current_exception();
        }
      }
    }
  });
  if (failure) std::rethrow_exception(failure);
}

}  // namespace judge
