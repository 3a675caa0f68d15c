#include "judge/run/watch.h"

#include <algorithm>
#include <thread>

#include "judge/support/interrupt.h"
#include "judge/support/text.h"
#include "judge/toolchain/toolchain.h"

namespace judge {
namespace {

constexpr std::chrono::milliseconds kBetweenLooks(5);

std::string state_of(const std::string& path) {
  if (!is_folder(path)) return stamp_of({path});
  Words names = visible_names(path);
  // Vim makes the last of these to try the folder.
  std::erase_if(names, [](const std::string& name) {
    return name.ends_with('~') || name.ends_with('#') || name == "4913";
  });
  return join(names, "/");
}

}  // namespace

void Watch::add(const Problem& problem) {
  if (problem.package && problem.package->unpacked) return;
  for (const fs::path& path : {problem.file, problem.folder(), problem.folder() / "tests"}) add(path);
  for (const ProgramFile& program : problem.programs()) add(program.path);
  for (const auto& entry : problem.included) {
    for (const auto& file : entry.second.files) add(file.second);
  }
  for (const std::vector<PlannedTest>* tests : {&problem.tests, &problem.unanswered}) {
    for (const PlannedTest& test : *tests) {
      const auto* stored = std::get_if<StoredTest>(&test.source);
      if (stored == nullptr) continue;
      for (const fs::path& path :
           {stored->input, stored->answer.value_or(stored->input), stored->input.parent_path()})
        add(path);
    }
  }
}

void Watch::add(const std::string& path) {
  const std::scoped_lock lock(mutex_);
  if (!stamps_.contains(path)) stamps_[path] = state_of(path);
}

bool Watch::has_changed() {
  // Many files are looked at less often, so that the looking does not slow the tests.
  constexpr int kIdleShare = 25;
  const Stopwatch watch;
  bool changed = false;
  std::unique_lock lock(mutex_);
  for (auto& [path, stamp] : stamps_) {
    const std::string now = state_of(path);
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
