#pragma once

#include <boost/core/noncopyable.hpp>
#include <functional>
#include <mutex>

#include "judge/core/problem/problem.h"

namespace judge {

// Notices changes to files and folders, however an editor saves. It sleeps until inotify reports activity in
// one of their folders, and then compares their sizes and times. Network drives report nothing, so it also
// compares them once a second.
class Watch : boost::noncopyable {
 public:
  // Call it before the file is read. The file need not exist. Of a folder, only the names in it count.
  void add(const std::string& path);
  void add(const Problem& problem);

  // Calls `round`, and again after each change, which interrupts a call that is under way. It ends only by
  // throwing.
  [[noreturn]] void repeat(const std::function<void()>& round);

 private:
  // Since it was last asked.
  bool has_changed();
  void watch_folders_of(const fs::path& path);
  void wait_for_activity(Duration timeout) const;

  Fd inotify_;  // closed if the system has no more of them to give
  std::mutex mutex_;
  Variables stamps_;  // by path
};

}  // namespace judge
