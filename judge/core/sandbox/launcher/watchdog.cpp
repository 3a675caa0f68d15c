#include "judge/core/sandbox/launcher/watchdog.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "judge/core/sandbox/launcher/exit_trap.h"
#include "judge/core/sandbox/launcher/supervisor.h"
#include "judge/core/support/error.h"
#include "judge/core/support/wait.h"

namespace judge::launcher {
namespace {

using Clock = std::chrono::steady_clock;
using Stop = Usage::Stop;

constexpr std::chrono::milliseconds kTick(10);
// On a busy machine the wall limit stretches, but to no more than this many times itself.
constexpr int kMaxStretch = 8;
constexpr int kLooksToBeSure = 2;
constexpr Size kSlowToFree = mib(8);
constexpr uint64_t kLooksToAThoroughOne = 10;

// A pipe that takes any amount of text, of which the start and the end are kept.
class Diagnostics {
 public:
  // `copy` is a file that gets more of it, or -1.
  explicit Diagnostics(int copy) : copy_(copy) {
    check(::fcntl(pipe_.reader.get(), F_SETFL, O_NONBLOCK), "fcntl");
  }

  [[nodiscard]] int reader() const { return pipe_.reader.get(); }
  [[nodiscard]] int writer() const { return pipe_.writer.get(); }

  // Takes as much as a pipe holds.
  void read() {
    std::array<char, size_t{64} << 10U> buffer;
    const ssize_t count = ::read(pipe_.reader.get(), buffer.data(), buffer.size());
    if (count <= 0) return;
    const std::string_view piece(buffer.data(), static_cast<size_t>(count));
    if (copy_ >= 0 && copied_ < kMaxDiagnosticsCopySize.bytes && write_all(copy_, piece))
      copied_ += piece.size();
    text_ += piece;
    if (text_.size() > 2 * kKeptDiagnosticsSize) {
      text_.erase(kKeptDiagnosticsSize, text_.size() - 2 * kKeptDiagnosticsSize);
      cut_ = true;
    }
  }

  std::string finish() {
    read();
    if (cut_) text_.insert(kKeptDiagnosticsSize, "\n...\n");
    return std::move(text_);
  }

 private:
  Pipe pipe_;  // The writer is kept open, so that the program's exit wakes the launcher once and not twice.
  std::string text_;
  bool cut_ = false;
  int copy_;
  size_t copied_ = 0;
};

Duration since(Clock::time_point start) { return std::chrono::duration_cast<Duration>(Clock::now() - start); }

class IdleWatch {
 public:
  // `busy` is all the time so far for which the program ran, or was ready to.
  bool has_lasted(Duration busy) {
    if (std::exchange(busy_, busy) != busy) last_change_ = Clock::now();
    return since(last_change_) > kMaxIdleTime;
  }

 private:
  Duration busy_{};
  Clock::time_point last_change_ = Clock::now();
};

Duration to_duration(timeval time) { return std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec); }

Stop inspect(const Confinement& confinement, const Limits& limits, const Child& child, int output,
             const UsageSample& reading, ExitTrap& trap, Usage& usage) {
  if (reading.memory > limits.memory) {
    usage.memory = reading.memory;
    return Stop::memory;
  }
  if (reading.memory > kSlowToFree && !confinement.setup.may_fork) trap.set();
  struct stat written {};
  if (::fstat(output, &written) == 0 && static_cast<uint64_t>(written.st_size) > limits.output.bytes) {
    return Stop::output;
  }
  if (reading.tasks > limits.tasks) return Stop::tasks;
  if (reading.cpu > limits.cpu) return Stop::cpu;
  const Duration wall = since(child.started);
  if (wall > limits.wall && (wall > kMaxStretch * limits.wall ||
                             wall - time_waiting_for_a_core(confinement, child.pid) > limits.wall)) {
    return Stop::wall;
  }
  return Stop::none;
}

// Kills the run's process group, which the filter lets no one leave, and adds up what its members used.
void reap(pid_t leader, ExitTrap& trap, Usage& usage) {
  ::kill(-leader, SIGKILL);
  int status = 0;
  rusage used{};
  for (pid_t pid = 0; (pid = ::wait4(-leader, &status, __WALL, &used)) > 0;) {
    if (WIFSTOPPED(status)) {
      trap.release(status);
      continue;
    }
    usage.cpu += to_duration(used.ru_utime) + to_duration(used.ru_stime);
    usage.memory = std::max(usage.memory, kib(static_cast<uint64_t>(used.ru_maxrss)));
    if (pid != leader) continue;
    usage.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    usage.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  }
  if (trap.reading() > Duration()) usage.cpu = *trap.reading();
}

}  // namespace

LauncherReply run_watched(const Confinement& confinement, const RunRequest& request, int input, Fd output,
                          int third, Channel& judge) {
  Diagnostics diagnostics(request.copies_diagnostics ? third : -1);
  const int control = request.copies_diagnostics ? -1 : third;
  const Child child = spawn(confinement, request, {input, output.get(), diagnostics.writer(), control});
  // The reader of a pipe must be able to tell when the program closes it.
  if (::lseek(output.get(), 0, SEEK_CUR) < 0) output.reset();
  // Landlock's rule for the child's /proc entry lasts only while the kernel keeps that entry cached.
  const Fd pinned(confinement.landlock == nullptr
                      ? -1
                      : ::open(("/proc/" + std::to_string(child.pid)).c_str(), O_PATH | O_CLOEXEC));

  const Fd counters(
      output ? -1 : ::open(("/proc/" + std::to_string(child.pid) + "/io").c_str(), O_RDONLY | O_CLOEXEC));
  Usage usage;
  ExitTrap trap(child.pid);
  bool watch_for_waiting = false;
  int looks_spent_waiting = 0;
  std::optional<IdleWatch> idleness;
  uint64_t looks = 0;
  Supervisor supervisor(confinement, output.get());
  std::array<pollfd, 4> events{{{child.handle.get(), POLLIN, 0},
                                {judge.descriptor(), POLLIN, 0},
                                {diagnostics.reader(), POLLIN, 0},
                                {confinement.listener, POLLIN, 0}}};
  for (Clock::time_point next_look = child.started + kTick; usage.stopped == Stop::none;) {
    wait_for_descriptors(events, std::chrono::ceil<Duration>(next_look - Clock::now()));
    trap.check();
    // Nothing of it runs any more, so it can pass no limit while its memory is freed.
    if (trap.reading()) next_look = Clock::now() + kTick;
    if (events[0].revents != 0) break;
    if (events[1].revents != 0) {
      const std::optional<Channel::Packet> packet = judge.receive();
      const LauncherCommand order =
          packet ? static_cast<LauncherCommand>(packet->bytes.front()) : LauncherCommand::stop;
      if (order == LauncherCommand::stop) usage.stopped = Stop::ordered;
      if (order == LauncherCommand::stop_when_waiting_for_input) watch_for_waiting = true;
      if (order == LauncherCommand::stop_when_idle) idleness.emplace();
      if (order == LauncherCommand::allow_idling) idleness.reset();
      continue;
    }
    if (events[2].revents != 0) diagnostics.read();
    if (events[3].revents != 0) supervisor.answer();
    // At once, so that the verdict does not hang on whether the run lasts until the next look.
    if (supervisor.shared().largest_without_file > request.limits.memory) {
      usage.stopped = Stop::memory;
      usage.memory = supervisor.shared().largest_without_file;
      break;
    }
    if (Clock::now() < next_look) continue;
    const SampleDepth depth =
        ++looks % kLooksToAThoroughOne == 0 ? SampleDepth::thorough : SampleDepth::quick;
    const UsageSample reading = measure(confinement, child.pid, depth, supervisor.shared());
    usage.stopped = inspect(confinement, request.limits, child, output.get(), reading, trap, usage);
    if (idleness && idleness->has_lasted(reading.cpu + time_waiting_for_a_core(confinement, child.pid)))
      usage.stopped = Stop::idle;
    looks_spent_waiting = watch_for_waiting && is_waiting_for_input(confinement, child.pid, input)
                              ? looks_spent_waiting + 1
                              : 0;
    if (looks_spent_waiting == kLooksToBeSure) usage.stopped = Stop::waiting_for_input;
    next_look = Clock::now() + kTick;
  }
  usage.wall = since(child.started);
  if (!output) usage.written = bytes_written(counters.get());
  reap(child.pid, trap, usage);
  usage.refused = supervisor.refusal();
  usage.shared_memory = supervisor.shared().largest_without_file > Size();
  return {.usage = usage, .diagnostics = diagnostics.finish()};
}

}  // namespace judge::launcher
