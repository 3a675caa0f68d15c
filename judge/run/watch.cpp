#include "judge/run/watch.h"

#include <thread>

#include "judge/support/interrupt.h"
#include "judge/toolchain/toolchain.h"

namespace judge {
namespace {

constexpr std::chrono::milliseconds kBetweenLooks(5);

}  // namespace

void Watch::add(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  if (!stamps_.contains(path)) stamps_[path] = stamp_of({path});
}

bool Watch::has_changed() {
  // Many files are looked at less often, so that the looking does not slow the tests.
  constexpr int kIdleShare = 25;
  const Stopwatch watch;
  bool changed = false;
  std::unique_lock lock(mutex_);
  for (auto& [path, stamp] : stamps_) {
    const std::string now = stamp_of({path});
    changed |= std::exchange(stamp, now) != now;
  }
  lock.unlock();
  if (!changed)
    sleep_unless_interrupted(std::chrono::ceil<std::chrono::milliseconds>(watch.elapsed() * kIdleShare));
  return changed;
}

void Watch::repeat(const std::function<void()>& round) {
  while (true) {
    const std::stop_source changed;
    const std::jthread watcher([&](const std::stop_token& token) {
      const StopScope scope(token);
      try {
        while (!has_changed()) sleep_unless_interrupted(kBetweenLooks);
        changed.request_stop();
      } catch (const Interrupted&) {
        return;
      }
    });
    try {
      const StopScope scope(changed.get_token());
      round();
      while (true) sleep_unless_interrupted(std::chrono::hours(1));
    } catch (const Interrupted&) {
      if (!changed.stop_requested()) throw;
    }
    // An editor may save in several steps.
    do sleep_unless_interrupted(kBetweenLooks);
    while (has_changed());
  }
}

}  // namespace judge
