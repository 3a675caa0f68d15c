#pragma once

// A request to stop becomes an exception at the next wait of the threads that it concerns, so that
// destructors clean up. Other threads go on.

#include <boost/core/noncopyable.hpp>
#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>

#include "judge/core/support/wait.h"
#include "judge/errors.h"

namespace judge {

// While it lives, this token too interrupts the thread that made it.
class StopScope : boost::noncopyable {
 public:
  explicit StopScope(const std::stop_token& token);
  ~StopScope();

 private:
  using Callback = std::stop_callback<std::function<void()>>;

  int alarm_;
  std::stop_token outer_;
  std::stop_source either_;
  std::optional<Callback> wake_;
  Callback from_outer_;
  Callback from_own_;
};

// For a thread that works on behalf of this one.
std::stop_token current_stop_token();

void throw_if_interrupted();

// As wait_for_descriptors(), but throws Interrupted as soon as this thread is asked to stop.
bool wait_unless_interrupted(std::span<pollfd> descriptors, Duration timeout);
// Returns whether the descriptor became readable.
bool wait_unless_interrupted(int descriptor, Duration timeout);
void sleep_unless_interrupted(Duration time);

}  // namespace judge
