#include "judge/core/evaluator/piped_process.h"

#include <fcntl.h>
#include <sys/stat.h>

#include "judge/core/support/interrupt.h"

namespace judge {

Pipe pipe_for_anyone() {
  Pipe pipe;
  check(::fchmod(pipe.reader.get(), 0666), "fchmod");
  return pipe;
}

PipedProcess::PipedProcess(Invocation invocation)
    : invocation_(std::move(invocation)),
      input_(pipe_for_anyone()),
      output_(pipe_for_anyone()),
      lease_(start_program(invocation_, input_.reader.get(), output_.writer.get())) {
  output_.writer.reset();
  ::fcntl(input_.writer.get(), F_SETFL, O_NONBLOCK);
  ::fcntl(output_.reader.get(), F_SETFL, O_NONBLOCK);
}

PipedProcess::~PipedProcess() {
  if (!ended) sandbox_.abandon();
}

void PipedProcess::send(std::string_view bytes) {
  if (ended || bytes.empty()) return;
  unsent_ += bytes;
  flush();
}

void PipedProcess::close_input() {
  closing_ = true;
  flush();
}

void PipedProcess::stop_when_waiting_for_input() {
  stop_when_waiting_ = true;
  flush();
}

void PipedProcess::stop() {
  if (!ended) sandbox_.send_command(LauncherCommand::stop);
}

void PipedProcess::flush() {
  if (sent_ < unsent_.size()) {
    const ssize_t count = ::write(input_.writer.get(), unsent_.data() + sent_, unsent_.size() - sent_);
    const auto written = static_cast<size_t>(std::max<ssize_t>(0, count));
    sent_ += written;
    delivered_ += written;
  }
  if (sent_ < unsent_.size()) return;
  unsent_.clear();
  sent_ = 0;
  if (closing_) input_.writer.reset();
  if (std::exchange(stop_when_waiting_, false) && !ended)
    sandbox_.send_command(LauncherCommand::stop_when_waiting_for_input);
}

// Reads one buffer of output, and returns whether there was any. A program that exceeds the output limit is
// stopped.
bool PipedProcess::read() {
  std::array<char, size_t{64} << 10U> buffer;
  const ssize_t count = ::read(output_.reader.get(), buffer.data(), buffer.size());
  output_closed |= count == 0;
  if (count <= 0) return false;
  const uint64_t room =
      invocation_.limits.output.bytes - std::min(bytes_received_, invocation_.limits.output.bytes);
  received.append(buffer.data(), std::min(static_cast<uint64_t>(count), room));
  bytes_received_ += static_cast<uint64_t>(count);
  if (bytes_received_ > invocation_.limits.output.bytes) stop();
  return true;
}

void PipedProcess::finish() {
  RunOutcome outcome = sandbox_.finish();
  while (read()) {
  }
  if (bytes_received_ > invocation_.limits.output.bytes) outcome.usage.stopped = Usage::Stop::output;
  ended = judge_execution(invocation_, sandbox_, std::move(outcome));
  unsent_.clear();
  sent_ = 0;
}

void PipedProcess::pump(std::initializer_list<PipedProcess*> processes, Duration timeout) {
  // Each process has three entries: its sandbox, its output and its input.
  std::vector<pollfd> events;
  for (const PipedProcess* process : processes) {
    const bool live = !process->ended;
    events.push_back({live ? process->sandbox_.descriptor() : -1, POLLIN, 0});
    const bool should_read = live && !process->output_closed && !process->is_throttled;
    events.push_back({should_read ? process->output_.reader.get() : -1, POLLIN, 0});
    events.push_back({live && !process->unsent_.empty() ? process->input_.writer.get() : -1, POLLOUT, 0});
  }
  wait_unless_interrupted(events, timeout);
  size_t at = 0;
  for (PipedProcess* process : processes) {
    if (events[at + 2].revents != 0) process->flush();
    if (events[at + 1].revents != 0) process->read();
    if (events[at].revents != 0) process->finish();
    at += 3;
  }
}

}  // namespace judge
