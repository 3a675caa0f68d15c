#include "judge/core/evaluator/recording_relay.h"

#include <fcntl.h>
#include <unistd.h>

namespace judge {

RecordingRelay::RecordingRelay(Fd from_manager, Fd to_manager)
    : to_process_{Transcript::Speaker::interactor, std::move(from_manager), std::move(input_.writer)},
      to_manager_{Transcript::Speaker::solution, std::move(output_.reader), std::move(to_manager)} {
  check(::fcntl(to_process_.sink.get(), F_SETFL, O_NONBLOCK), "fcntl");
  check(::fcntl(to_manager_.source.get(), F_SETFL, O_NONBLOCK), "fcntl");
}

std::pair<Fd, Fd> RecordingRelay::take_process_ends() {
  return {Fd(check(::fcntl(input_.reader.get(), F_DUPFD_CLOEXEC, 0), "dup")), std::move(output_.writer)};
}

void RecordingRelay::relay() {
  relay(to_manager_);
  relay(to_process_);
}

void RecordingRelay::relay(Direction& direction) {
  while (direction.source) {
    std::array<char, 4096> buffer{};
    const ssize_t count = ::read(direction.source.get(), buffer.data(), buffer.size());
    if (count < 0) break;
    const std::string_view bytes(buffer.data(), static_cast<size_t>(count));
    transcript.add(direction.speaker, bytes);
    direction.pending += bytes;
    if (count == 0 || !transcript.whole()) direction.source.reset();
  }
  if (!direction.pending.empty()) {
    const ssize_t written = ::write(direction.sink.get(), direction.pending.data(), direction.pending.size());
    if (written > 0) direction.pending.erase(0, static_cast<size_t>(written));
  }
  if (!direction.source && direction.pending.empty()) direction.sink.reset();
}

}  // namespace judge
