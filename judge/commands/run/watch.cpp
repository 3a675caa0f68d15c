#include "judge/commands/run/watch.h"

#include <sys/inotify.h>
#include <algorithm>
#include <array>
#include <thread>

#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"
#include "judge/core/toolchain/toolchain.h"

namespace judge {
namespace {

constexpr std::chrono::seconds kPollingPeriod(1);
// An editor may save in several steps, so we wait until nothing has changed for this long.
constexpr std::chrono::milliseconds kSettlingTime(5);

// Returns a text that changes when the file changes, or when the folder's list of names does.
std::string state_of(const std::string& path) {
  if (!is_folder(path)) return stamp_of({path});
  Strings names = visible_names(path);
  // Ignore editors' temporary files. Vim creates a file named 4913 to test whether the folder is writable.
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
  if (stamps_.contains(path)) return;
  if (stamps_.empty()) inotify_ = Fd(::inotify_init1(IN_CLOEXEC | IN_NONBLOCK));
  watch_folders_of(path);
  stamps_[path] = state_of(path);
}

// Many editors save by replacing the file, so we watch the folder that contains it. For a symbolic link, we
// also watch the folder of its target.
void Watch::watch_folders_of(const fs::path& path) {
  constexpr uint32_t kChanges = IN_CLOSE_WRITE | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_ONLYDIR;
  for (const fs::path& folder : {path, real_path(path.parent_path()), real_path(path).parent_path()})
    ::inotify_add_watch(inotify_.get(), folder.c_str(), kChanges);
}

void Watch::wait_for_activity(Duration timeout) const {
  if (!wait_unless_interrupted(inotify_.get(), timeout)) return;
  std::array<char, 4096> events{};
  while (::read(inotify_.get(), events.data(), events.size()) > 0) continue;
}

bool Watch::has_changed() {
  const std::scoped_lock lock(mutex_);
  bool changed = false;
  for (auto& [path, stamp] : stamps_) {
    const std::string now = state_of(path);
    if (stamp == now) continue;
    stamp = now;
    changed = true;
    // The path may be a folder that has just been created, which inotify does not watch yet.
    watch_folders_of(path);
  }
  return changed;
}

void Watch::repeat(const std::function<void()>& action) {
  while (true) {
    const std::stop_source changed;
    const std::jthread watcher([&](const std::stop_token& token) {
      const StopScope scope(token);
      try {
        while (!has_changed()) wait_for_activity(kPollingPeriod);
        changed.request_stop();
      } catch (const Interrupted&) {
        return;
      }
    });
    try {
      const StopScope scope(changed.get_token());
      action();
      while (true) sleep_unless_interrupted(std::chrono::hours(1));
    } catch (const Interrupted&) {
      if (!changed.stop_requested()) throw;
    }
    do sleep_unless_interrupted(kSettlingTime);
    while (has_changed());
  }
}

}  // namespace judge
