#pragma once

#include <boost/core/noncopyable.hpp>
#include <functional>
#include <mutex>

#include "judge/problem/problem.h"

namespace judge {

// Notices changes to files and folders by looking at them. That works on every file system, and however an
// editor saves.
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

  std::mutex mutex_;
  Variables stamps_;  // by path
};

}  // namespace judge
