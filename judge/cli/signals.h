#pragma once

#include <stop_token>

namespace judge::cli {

// From now on, SIGINT, SIGTERM and SIGHUP ask this token to stop, and the same signal again kills. SIGPIPE
// does nothing, so that a write fails instead.
std::stop_token catch_signals();

// After an interruption, once everything has been cleaned up. Dying of the signal tells a shell to stop its
// loop too. Without one, it was standard output that closed.
[[noreturn]] void die_of_signal();

}  // namespace judge::cli
