#pragma once

#include <boost/core/noncopyable.hpp>
#include <functional>
#include <mutex>

#include "judge/core/problem/problem.h"

namespace judge {

// Detects changes to files and folders, whichever way an editor saves them. It sleeps until inotify reports
// activity in one of their folders, and then compares the files' sizes and modification times. Network drives
// send no inotify events, so it also compares them once a second.
class Watch : boost::noncopyable {
 public:
  // Starts to watch a path, which need not exist. Call this before reading the file, so that no change is
  // missed. For a folder, only its list of names is watched.
  void add(const std::string& path);
  // Watches the problem's file, its programs and its stored tests.
  void add(const Problem& problem);

  // Calls `action` now and again after each change. A change interrupts a call that is still running. This
  // function ends only by throwing.
  [[noreturn]] void repeat(const std::function<void()>& action);

 private:
  // Returns whether any watched path has changed since the previous call.
  bool has_changed();
  void watch_folders_of(const fs::path& path);
  void wait_for_activity(Duration timeout) const;

  // This stays closed if the system has run out of inotify instances, and then only polling detects changes.
  Fd inotify_;
  std::mutex mutex_;
  // Maps each watched path to a text that changes whenever the file or folder does.
  Variables stamps_;
};

}  // namespace judge
