#include "judge/core/support/interrupt.h"

#include <sys/eventfd.h>
#include <algorithm>
#include <vector>

#include "judge/core/support/error.h"
#include "judge/core/support/fd.h"

namespace judge {
namespace {

thread_local std::stop_token thread_token;

// It is readable once this thread is to stop.
int interrupt_descriptor() {
  thread_local const Fd alarm(check(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd"));
  return alarm.get();
}

}  // namespace

StopScope::StopScope(const std::stop_token& token)
    : alarm_(interrupt_descriptor()),
      outer_(thread_token),
      wake_(std::in_place, either_.get_token(), [this] { ::eventfd_write(alarm_, 1); }),
      from_outer_(outer_, [this] { either_.request_stop(); }),
      from_own_(token, [this] { either_.request_stop(); }) {
  thread_token = either_.get_token();
}

StopScope::~StopScope() {
  thread_token = outer_;
  wake_.reset();
  if (!either_.stop_requested()) return;
  eventfd_t rung = 0;
  ::eventfd_read(alarm_, &rung);
  if (outer_.stop_requested()) ::eventfd_write(alarm_, 1);
}

std::stop_token current_stop_token() { return thread_token; }

void throw_if_interrupted() {
  if (thread_token.stop_requested()) throw Interrupted();
}

bool wait_unless_interrupted(std::span<pollfd> descriptors, Duration timeout) {
  std::vector<pollfd> all(descriptors.begin(), descriptors.end());
  all.push_back({interrupt_descriptor(), POLLIN, 0});
  const bool is_ready = wait_for_descriptors(all, timeout);
  throw_if_interrupted();
  std::copy_n(all.begin(), descriptors.size(), descriptors.begin());
  return is_ready;
}

bool wait_unless_interrupted(int descriptor, Duration timeout) {
  pollfd one{descriptor, POLLIN, 0};
  return wait_unless_interrupted({&one, 1}, timeout);
}

void sleep_unless_interrupted(Duration time) { wait_unless_interrupted(std::span<pollfd>(), time); }

}  // namespace judge
