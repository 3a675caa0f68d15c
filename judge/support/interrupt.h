#pragma once

// Ctrl-C and SIGTERM become an exception at the next wait, so that destructors clean up.

#include <chrono>

namespace judge {

// Not a std::exception, so that no handler for failures mistakes it for one.
struct Interrupted {
  int signal;
};

// Call once, before starting threads. A second signal ends the process at once.
void catch_interrupts();

// Readable once a signal has come; -1 if they are not being caught.
int interrupt_descriptor();

void throw_if_interrupted();

void sleep_unless_interrupted(std::chrono::milliseconds time);

}  // namespace judge
