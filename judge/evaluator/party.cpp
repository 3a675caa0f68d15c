#include "judge/evaluator/party.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>

#include "judge/support/interrupt.h"

namespace judge {

namespace {

// So that a program running as another user can open /dev/stdin.
Pipe pipe_for_anyone() {
  Pipe pipe;
  check(::fchmod(pipe.reader.get(), 0666), "fchmod");
  return pipe;
}

}  // namespace

Party::Party(Runner& runner, Call call)
    : call_(std::move(call)),
      input_(pipe_for_anyone()),
      output_(pipe_for_anyone()),
      sandbox_(runner.start(call_, input_.reader.get(), output_.writer.get())) {
  output_.writer.reset();
  ::fcntl(input_.writer.get(), F_SETFL, O_NONBLOCK);
  ::fcntl(output_.reader.get(), F_SETFL, O_NONBLOCK);
}

Party::~Party() {
  if (!ended) sandbox_.abandon();
}

void Party::send(std::string_view bytes) {
  if (ended || bytes.empty()) return;
  unsent_ += bytes;
  flush();
}

void Party::close_input() {
  closing_ = true;
  flush();
}

void Party::stop_when_waiting_for_input() {
  stop_when_waiting_ = true;
  flush();
}

void Party::stop() {
  if (!ended) sandbox_.order(Order::stop);
}

void Party::flush() {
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
  if (std::exchange(stop_when_waiting_, false) && !ended) sandbox_.order(Order::stop_when_waiting_for_input);
}

bool Party::read() {
  std::array<char, size_t{64} << 10U> buffer;
  const ssize_t count = ::read(output_.reader.get(), buffer.data(), buffer.size());
  output_closed |= count == 0;
  if (count <= 0) return false;
  const uint64_t room = call_.limits.output.bytes - std::min(bytes_received_, call_.limits.output.bytes);
  received.append(buffer.data(), std::min(static_cast<uint64_t>(count), room));
  bytes_received_ += static_cast<uint64_t>(count);
  if (bytes_received_ > call_.limits.output.bytes) stop();
  return true;
}

void Party::finish() {
  Outcome outcome = sandbox_.finish();
  while (read()) {
  }
  if (bytes_received_ > call_.limits.output.bytes) outcome.usage.stopped = Usage::Stop::output;
  ended = conclude(call_, sandbox_, std::move(outcome));
  unsent_.clear();
  sent_ = 0;
}

void Party::pump(std::initializer_list<Party*> parties, Duration patience) {
  std::vector<pollfd> events{{interrupt_descriptor(), POLLIN, 0}};
  for (const Party* party : parties) {
    const bool live = !party->ended;
    events.push_back({live ? party->sandbox_.descriptor() : -1, POLLIN, 0});
    events.push_back(
        {live && !party->output_closed && !party->held_back ? party->output_.reader.get() : -1, POLLIN, 0});
    events.push_back({live && !party->unsent_.empty() ? party->input_.writer.get() : -1, POLLOUT, 0});
  }
  ::poll(events.data(), events.size(),
         static_cast<int>(std::chrono::ceil<std::chrono::milliseconds>(patience).count()));
  throw_if_interrupted();
  for (size_t at = 1; Party * party : parties) {
    if (events[at + 2].revents != 0) party->flush();
    if (events[at + 1].revents != 0) party->read();
    if (events[at].revents != 0) party->finish();
    at += 3;
  }
}

}  // namespace judge
