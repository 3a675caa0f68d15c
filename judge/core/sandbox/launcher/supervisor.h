// Answers the system calls that the filter hands to the launcher: those that need help to work in a sandbox,
// those whose memory has to be counted, and those whose refusal is worth explaining.
//
// Nothing is allowed or refused by what a call points to, which another thread could change. A call that is
// let through still meets the view.
#pragma once

#include <linux/seccomp.h>

#include "judge/core/sandbox/launcher/meter.h"

namespace judge::launcher {

// For one run.
class Supervisor {
 public:
  // `output` is the run's standard output, if that is a file; otherwise -1.
  Supervisor(const Confinement& confinement, int output) : confinement_(confinement), output_(output) {}

  // Answers the call that has made the confinement's listener readable.
  void answer();

  // The last that there was.
  [[nodiscard]] Usage::Refusal refusal() const { return refusal_; }
  [[nodiscard]] const SharedMappings& shared() const { return shared_; }

 private:
  void open_for_writing(const seccomp_notif& call, uint64_t path, uint64_t flags);
  void truncate(const seccomp_notif& call) const;
  [[nodiscard]] bool is_output(const seccomp_notif& call, uint64_t descriptor) const;
  void map_shared(const seccomp_notif& call);
  void refuse(const seccomp_notif& call, Usage::Refusal what, int error);
  // Lets the call go on, unless there is an error.
  void reply(const seccomp_notif& call, int error = 0) const;
  // Makes the call return a copy of the descriptor.
  void reply_with(const seccomp_notif& call, int descriptor, uint64_t flags) const;

  const Confinement& confinement_;
  int output_;
  bool output_was_reopened_ = false;
  Usage::Refusal refusal_ = Usage::Refusal::none;
  SharedMappings shared_;
};

}  // namespace judge::launcher
