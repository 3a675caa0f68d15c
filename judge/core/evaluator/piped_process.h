#pragma once

#include "judge/core/evaluator/runner.h"

namespace judge {

// So that a program running as another user can open /dev/stdin.
Pipe pipe_for_anyone();

// A running program that the judge converses with through pipes. The program sees an end of input only when
// the judge decides so, and never gets SIGPIPE.
class PipedProcess : boost::noncopyable {
 public:
  explicit PipedProcess(Invocation call);
  // Stops the program if it is still running.
  ~PipedProcess();

  // Never blocks: what does not fit the pipe waits for pump().
  void send(std::string_view bytes);
  // Both take effect once everything sent has gone into the pipe.
  void close_input();
  void stop_when_waiting_for_input();
  void stop();

  // Moves bytes, or notes that a program has ended. Returns after doing so, or after `timeout`.
  static void pump(std::initializer_list<PipedProcess*> processes,
                   Duration timeout = std::chrono::seconds(1));

  // Of what was sent: the bytes that have not gone into the pipe, and those that have.
  [[nodiscard]] size_t backlog() const { return unsent_.size() - sent_; }
  [[nodiscard]] uint64_t delivered() const { return delivered_; }

  // So far and from this offset on, if the call keeps them.
  [[nodiscard]] std::string diagnostics(size_t offset) const { return sandbox_.copied_diagnostics(offset); }

  bool is_throttled = false;  // its output is not read for now
  std::string received;       // for the caller to take from
  bool output_closed = false;
  std::optional<Execution> ended;  // set after the last of its output is in `received`

 private:
  void flush();
  bool read();
  void finish();

  Invocation invocation_;
  Pipe input_;
  Pipe output_;
  SandboxPool::Lease lease_;
  Sandbox& sandbox_ = lease_->sandbox;
  std::string unsent_;
  size_t sent_ = 0;  // of `unsent_`
  uint64_t delivered_ = 0;
  uint64_t bytes_received_ = 0;
  bool closing_ = false;
  bool stop_when_waiting_ = false;
};

}  // namespace judge
