#pragma once

// Cancels work through stop tokens. When a thread's token is stopped, that thread's next wait throws
// Interrupted, so that destructors clean up. Other threads carry on.

#include <boost/core/noncopyable.hpp>
#include <chrono>
#include <functional>
#include <optional>
#include <stop_token>

#include "judge/core/support/wait.h"
#include "judge/errors.h"

namespace judge {

// While a StopScope lives, `token` interrupts the thread that created the scope. Scopes nest: the tokens of
// enclosing scopes still interrupt the thread too.
class StopScope : boost::noncopyable {
 public:
  explicit StopScope(const std::stop_token& token);
  ~StopScope();

 private:
  using Callback = std::stop_callback<std::function<void()>>;

  // The thread's eventfd, which is made readable to end a wait.
  int wakeup_fd_;
  std::stop_token outer_;
  // This source is stopped when either the enclosing scope's token or this scope's token is stopped.
  std::stop_source combined_;
  std::optional<Callback> wake_on_stop_;
  Callback on_outer_stop_;
  Callback on_token_stop_;
};

// Returns the token that interrupts the calling thread. Pass it to any thread that works on the caller's
// behalf.
std::stop_token current_stop_token();

void throw_if_interrupted();

// Waits as wait_for_descriptors() does, but throws Interrupted as soon as the calling thread is asked to
// stop.
bool wait_unless_interrupted(std::span<pollfd> descriptors, Duration timeout);
// Waits for one descriptor, and returns whether it became readable. Throws Interrupted.
bool wait_unless_interrupted(int descriptor, Duration timeout);
void sleep_unless_interrupted(Duration time);

}  // namespace judge
