#include "judge/support/interrupt.h"

#include <poll.h>
#include <sys/eventfd.h>

#include "judge/support/error.h"
#include "judge/support/fd.h"

namespace judge {
namespace {

thread_local std::stop_token thread_token;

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

int interrupt_descriptor() {
  thread_local const Fd alarm(check(::eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd"));
  return alarm.get();
}

void throw_if_interrupted() {
  if (thread_token.stop_requested()) throw Interrupted();
}

void sleep_unless_interrupted(std::chrono::milliseconds time) {
  pollfd alarm{interrupt_descriptor(), POLLIN, 0};
  ::poll(&alarm, 1, static_cast<int>(time.count()));
  throw_if_interrupted();
}

}  // namespace judge
