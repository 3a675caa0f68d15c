#include "judge/core/sandbox/limits.h"

#include <fmt/core.h>

#include <csignal>
#include <cstring>

#include "judge/core/support/text.h"

namespace judge {
namespace {

std::string meaning_of(int signal) {
  switch (signal) {
    case SIGSEGV: return "segmentation fault: an invalid memory access";
    case SIGABRT: return "aborted: a failed assertion or an uncaught exception";
    case SIGFPE: return "arithmetic error: usually a division by zero";
    case SIGILL: return "illegal instruction: often a function that returns no value";
    case SIGBUS: return "bus error: an invalid memory access";
    default: break;
  }
  const char* description = ::sigdescr_np(signal);
  return description != nullptr ? lower_case(description) : "a real-time signal";
}

}  // namespace

std::string describe_ending(const Usage& usage) {
  if (usage.signal == 0) return fmt::format("exited with status {}", usage.exit_code);
  const char* name = ::sigabbrev_np(usage.signal);
  return fmt::format("was killed by {} ({})",
                     name != nullptr ? fmt::format("SIG{}", name) : fmt::format("signal {}", usage.signal),
                     meaning_of(usage.signal));
}

std::string describe_refusal(const Usage& usage) {
  // The entries are in the order of Usage::Refusal.
  constexpr std::array<std::string_view, 6> kRefusedActions{
      "",
      "start a new process",
      "use the network",
      "share memory or semaphores with other processes",
      "write outside its working folder",
      "make a link or a pipe on disk, or change a file's mode"};
  if (usage.stopped == Usage::Stop::memory)
    return usage.shared_memory ? "; in the sandbox, a shared mapping counts in full" : "";
  if (usage.refused == Usage::Refusal::none) return "";
  return fmt::format("; the sandbox refused to let it {}",
                     kRefusedActions.at(static_cast<size_t>(usage.refused)));
}

}  // namespace judge
