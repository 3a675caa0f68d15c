#include "judge/support/parallel.h"

#include <sched.h>

#include <algorithm>
#include <fstream>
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

bool SharedLoop::step() {
  std::unique_lock lock(mutex_);
  if (next_ >= end_) return false;
  const size_t index = next_++;
  lock.unlock();
  try {
    throw_if_interrupted();
    work_(index);
  } catch (...) {
    lock.lock();
    if (index < end_) failure_ = std::current_exception();
    end_ = std::min(end_, index);
  }
  return true;
}

void SharedLoop::finish() const {
  if (failure_) std::rethrow_exception(failure_);
}

void parallel_for(size_t threads, size_t count, const std::function<void(size_t)>& work) {
  SharedLoop loop(count, work);
  const auto take_part = [&loop, stop = current_stop_token()] {
    const StopScope scope(stop);
    while (loop.step()) continue;
  };
  {
    std::vector<std::jthread> others;
    while (others.size() + 1 < std::min(threads, count)) others.emplace_back(take_part);
    take_part();
  }
  loop.finish();
}

}  // namespace judge
