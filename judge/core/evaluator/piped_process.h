#pragma once

#include "judge/core/evaluator/runner.h"

namespace judge {

// Creates a pipe with mode 0666, so that a program that runs as another user can reopen it as /dev/stdin.
Pipe pipe_for_anyone();

// A running program whose standard input and output are pipes to the judge. The program sees end-of-file only
// after close_input(), and never gets SIGPIPE.
class PipedProcess : boost::noncopyable {
 public:
  explicit PipedProcess(Invocation invocation);
  // Stops the program if it is still running.
  ~PipedProcess();

  // Sends bytes to the program without blocking. Bytes that do not fit in the pipe are written later by
  // pump().
  void send(std::string_view bytes);
  // close_input() and stop_when_waiting_for_input() take effect once all the bytes sent have been written to
  // the pipe.
  void close_input();
  void stop_when_waiting_for_input();
  void stop();

  // Waits up to `timeout` for any of the processes to be ready, and then writes pending input, reads output
  // and collects the runs that have ended.
  static void pump(std::initializer_list<PipedProcess*> processes,
                   Duration timeout = std::chrono::seconds(1));

  // Returns how many of the bytes sent are still waiting to be written to the pipe.
  [[nodiscard]] size_t backlog() const { return unsent_.size() - sent_; }
  // Returns how many bytes have been written to the pipe.
  [[nodiscard]] uint64_t delivered() const { return delivered_; }

  // Returns the program's standard error so far, from `offset` on. The invocation must have
  // `keeps_diagnostics` set.
  [[nodiscard]] std::string diagnostics(size_t offset) const { return sandbox_.copied_diagnostics(offset); }

  // While the caller sets this flag, pump() does not read the program's output.
  bool is_throttled = false;
  // The output that has been read. The caller removes what it has handled.
  std::string received;
  bool output_closed = false;
  // The finished run. It is set only after the last of the program's output is in `received`.
  std::optional<Execution> ended;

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
  // How many bytes at the start of `unsent_` have been written to the pipe.
  size_t sent_ = 0;
  uint64_t delivered_ = 0;
  uint64_t bytes_received_ = 0;
  bool closing_ = false;
  bool stop_when_waiting_ = false;
};

}  // namespace judge
