#include "judge/core/support/interrupt.h"

#include <sys/eventfd.h>
#include <algorithm>
#include <vector>

#include "judge/core/support/error.h"
#include "judge/core/support/fd.h"

namespace judge {
namespace {

thread_local std::stop_token thread_token;

// Returns the calling thread's eventfd, which is readable once the thread has been asked to stop.
int interrupt_descriptor() {
  thread_local const Fd wakeup_fd(check(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd"));
  return wakeup_fd.get();
}

}  // namespace

StopScope::StopScope(const std::stop_token& token)
    : wakeup_fd_(interrupt_descriptor()),
      outer_(thread_token),
      wake_on_stop_(std::in_place, combined_.get_token(), [this] { ::eventfd_write(wakeup_fd_, 1); }),
      on_outer_stop_(outer_, [this] { combined_.request_stop(); }),
      on_token_stop_(token, [this] { combined_.request_stop(); }) {
  thread_token = combined_.get_token();
}

StopScope::~StopScope() {
  thread_token = outer_;
  wake_on_stop_.reset();
  if (!combined_.stop_requested()) return;
  // Clear this scope's wake-up, but signal it again if an enclosing scope has been stopped too.
  eventfd_t count = 0;
  ::eventfd_read(wakeup_fd_, &count);
  if (outer_.stop_requested()) ::eventfd_write(wakeup_fd_, 1);
}

std::stop_token current_stop_token() { return thread_token; }

void throw_if_interrupted() {
  if (thread_token.stop_requested()) throw Interrupted();
}

bool wait_unless_interrupted(std::span<pollfd> descriptors, Duration timeout) {
  std::vector<pollfd> with_wakeup(descriptors.begin(), descriptors.end());
  with_wakeup.push_back({interrupt_descriptor(), POLLIN, 0});
  const bool is_ready = wait_for_descriptors(with_wakeup, timeout);
  throw_if_interrupted();
  std::copy_n(with_wakeup.begin(), descriptors.size(), descriptors.begin());
  return is_ready;
}

bool wait_unless_interrupted(int descriptor, Duration timeout) {
  pollfd watched{descriptor, POLLIN, 0};
  return wait_unless_interrupted({&watched, 1}, timeout);
}

void sleep_unless_interrupted(Duration time) { wait_unless_interrupted(std::span<pollfd>(), time); }

}  // namespace judge
