#include "judge/core/evaluator/communication.h"
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <algorithm>
#include <deque>
#include "judge/core/evaluator/piped_process.h"
#include "judge/core/evaluator/protocols.h"
#include "judge/core/evaluator/recording_relay.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"

namespace judge {

namespace {

using Channels = task::Communication::Channels;

// One process of the solution, and its two FIFOs in the manager's folder.
struct Process {
  std::string from;
  std::string to;
  Fd input;        // so that the manager can always open it and write
  Fd output;       // the same for the process
  Fd output_open;  // until this is closed, the manager does not see the end
  SandboxPool::Lease place;
  Invocation invocation;
  std::optional<Execution> ended;
  std::unique_ptr<RecordingRelay> wiretap;  // null unless the conversation is recorded

  [[nodiscard]] bool is_running() const { return place && !ended; }
};

// Without taking anything from it.
bool was_opened_for_writing(const Fd& fifo) {
  if (is_readable(fifo.get())) return true;
  const Pipe copy;
  return ::tee(fifo.get(), copy.writer.get(), 1, SPLICE_F_NONBLOCK) != 0;
}

void discard_contents(const Fd& fifo) {
  std::array<char, size_t{64} << 10U> waste;
  std::ignore = ::read(fifo.get(), waste.data(), waste.size());
}

class ManagedRun {
 public:
  ManagedRun(const ConversationSetup& talkers, const task::Communication& rules, bool by_relay)
      : talkers_(talkers), rules_(rules), by_relay_(by_relay) {
    Invocation& invocation = manager_call_ = talkers.interactor.invocation();
    for (size_t index = 0; index < 2 * rules.processes; ++index)
      invocation.fifos.push_back(std::to_string(kFirstFifo + index));
    if (!on_demand())
      invocation.arguments.insert(invocation.arguments.begin(), invocation.fifos.begin(),
                                  invocation.fifos.end());
    invocation.opens_fifos = on_demand();

    invocation.files["input.txt"] = talkers.input.text;

    invocation.limits.wall = std::max(invocation.limits.wall, 9 * process_wall());

    const Fd input = on_demand() ? std::move(replies_.reader) : sealed_input(talkers.input.text);
    manager_ = start_program(invocation, input.get(), said_.writer.get());
    said_.writer.reset();
    while (!on_demand() && processes_.size() < rules.processes) add_process();
  }

  Conversation finish() && {
    while (!manager_end_ || std::ranges::any_of(processes_, &Process::is_running)) step();
    result_.interactor = std::move(*manager_end_);
    if (!on_demand()) result_.interactor.outcome.output = std::move(heard_);
    if (result_.interactor.outcome.usage.stopped == Usage::Stop::ordered)
      result_.interactor.message = "hung after the solution had ended";
    if (result_.interactor.outcome.usage.stopped == Usage::Stop::idle)
      result_.interactor.message = describe_deadlock();
    add_up();
    join_transcripts();
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool on_demand() const { return rules_.channels == Channels::on_demand; }

  [[nodiscard]] std::string describe_deadlock() const {
    const auto unstarted = std::ranges::find_if(processes_, [](const Process& each) { return !each.ended; });
    if (unstarted == processes_.end())
      return "was deadlocked: it waited while no process of the solution was running";
    return fmt::format(
        "was deadlocked: it waited without having opened the FIFO to process {} for writing. Of a process's "
        "two FIFOs, "
        "the one from the solution comes first among the arguments; older versions of CMS had the other "
        "order",
        unstarted - processes_.begin());
  }

  // While no process of the solution runs, nothing can wake a manager that waits.
  void watch_for_deadlock() {
    const bool is_alone = std::ranges::none_of(processes_, &Process::is_running);
    if (!manager_end_ && std::exchange(was_alone_, is_alone) != is_alone)
      manager_->sandbox.send_command(is_alone ? LauncherCommand::stop_when_idle
                                              : LauncherCommand::allow_idling);
  }

  // One may have to wait for all the others.
  [[nodiscard]] Duration process_wall() const {
    const size_t turns = rules_.adds_times ? std::min<size_t>(rules_.processes, 2) : rules_.processes;
    return talkers_.solution.limits.wall * static_cast<int64_t>(turns);
  }

  Process& add_process() {
    const size_t first = 2 * processes_.size();
    Process& process =
        processes_.emplace_back(Process{manager_call_.fifos[first], manager_call_.fifos[first + 1]});
    if (on_demand()) std::swap(process.from, process.to);
    process.input = manager_->sandbox.open_fifo(process.to, O_RDONLY);
    process.output = manager_->sandbox.open_fifo(process.from, O_RDONLY);
    process.output_open = manager_->sandbox.open_fifo(process.from, O_WRONLY);
    return process;
  }

  void start(Process& process, size_t index) const {
    Invocation& invocation = process.invocation = talkers_.solution;
    invocation.limits.wall = process_wall();
    invocation.outputs_on_fd3 = rules_.channels == Channels::files;
    if (invocation.outputs_on_fd3)
      invocation.arguments.insert(invocation.arguments.end(), {"/proc/self/fd/0", "/proc/self/fd/3"});
    if (rules_.processes > 1 && !on_demand()) invocation.arguments.push_back(std::to_string(index));
    Fd input = manager_->sandbox.open_fifo(process.to, O_RDONLY);
    Fd output = manager_->sandbox.open_fifo(process.from, O_WRONLY);
    if (by_relay_) {
      process.wiretap = std::make_unique<RecordingRelay>(std::move(input), std::move(output));
      std::tie(input, output) = process.wiretap->take_process_ends();
    }
    for (const Fd* end : {&input, &output}) ::fcntl(end->get(), F_SETFL, 0);
    process.place = start_program(invocation, input.get(), output.get());
  }

  void hear_manager() {
    constexpr size_t kMaxHeard = size_t{64} << 10U;
    std::array<char, 4096> piece{};
    const ssize_t count = ::read(said_.reader.get(), piece.data(), piece.size());
    if (count <= 0) return said_.reader.reset();
    if (heard_.size() < kMaxHeard) heard_.append(piece.data(), static_cast<size_t>(count));
    for (size_t end = 0; on_demand() && !manager_end_ && (end = heard_.find('\n')) != std::string::npos;
         heard_.erase(0, end + 1)) {
      if (trim(std::string_view(heard_).substr(0, end)) != "START_SOLUTION") continue;
      if (processes_.size() == rules_.processes)
        throw JudgeError(
            fmt::format("{} asks for more than {} processes", talkers_.interactor.title(), rules_.processes));
      Process& process = add_process();
      start(process, 0);
      std::ignore = write_all(replies_.writer.get(), process.to + " " + process.from + "\n");
    }
  }

  void end_manager() {
    manager_end_ = judge_execution(manager_call_, manager_->sandbox, manager_->sandbox.finish());
    while (said_.reader && is_readable(said_.reader.get())) hear_manager();
    Execution whole = *manager_end_;
    if (!on_demand()) whole.outcome.output = heard_;
    if (accepts(talkers_.interactor, whole, talkers_.input)) return;
    is_decided_ = true;
    for (const Process& process : processes_) {
      if (process.is_running()) process.place->sandbox.send_command(LauncherCommand::stop);
    }
  }

  void end(Process& process) {
    process.ended =
        judge_execution(process.invocation, process.place->sandbox, process.place->sandbox.finish());
    process.place.reset();
    const bool passed = process.ended->verdict == Verdict::accepted;
    if (!passed && failed_ == nullptr && !is_decided_) failed_ = &process;
    if (manager_end_) return;
    if (passed && talkers_.may_show_end) {
      process.output_open.reset();
      result_.end_was_shown = true;
    } else if (!since_withheld_) {
      since_withheld_.emplace();
    }
  }

  // The manager may yet reject what was written before an end that it is not shown. The other processes get
  // time to bring that about.
  void stop_manager_if_stuck() {
    if (!since_withheld_ || manager_end_) return;
    const bool should_run = std::ranges::none_of(processes_, &Process::is_running) ||
                            since_withheld_->elapsed() > talkers_.solution.limits.cpu;
    if (should_run && !std::exchange(is_watched_, true))
      manager_->sandbox.send_command(LauncherCommand::stop_when_waiting_for_input);
    if (since_withheld_->elapsed() > talkers_.interactor.invocation().limits.wall)
      manager_->sandbox.send_command(LauncherCommand::stop);
  }

  // Whoever opens a FIFO to read waits for a writer, who may have come and gone.
  void release_late_readers(const Process& process) const {
    if (process.is_running() && rules_.channels == Channels::files)
      std::ignore = manager_->sandbox.open_fifo(process.to, O_WRONLY);
    if (!process.output_open && !manager_end_)
      std::ignore = manager_->sandbox.open_fifo(process.from, O_WRONLY);
  }

  void step() {
    constexpr int kTickMs = 5;
    std::vector<pollfd> events{{said_.reader.get(), POLLIN, 0},
                               {manager_end_ ? -1 : manager_->sandbox.descriptor(), POLLIN, 0}};
    for (const Process& process : processes_) {
      // What is written to a program that has ended is thrown away.
      const Fd* unread = process.is_running() ? (manager_end_ ? &process.output : nullptr)
                                              : (manager_end_ ? nullptr : &process.input);
      pollfd state{unread != nullptr ? unread->get() : -1, POLLIN, 0};
      // Without a writer, it would be ready all the time.
      if (wait_for_descriptors({&state, 1}, {}) && (state.revents & POLLIN) == 0) state.fd = -1;
      events.push_back(state);
      events.push_back({process.is_running() ? process.place->sandbox.descriptor() : -1, POLLIN, 0});
    }
    wait_unless_interrupted(events, std::chrono::milliseconds(kTickMs));

    for (size_t index = 0; 3 + 2 * index < events.size(); ++index) {
      Process& process = processes_[index];
      if (process.wiretap) process.wiretap->relay();
      const bool is_new = !process.place && !process.ended;
      if (!is_new && events[2 + 2 * index].revents != 0)
        discard_contents(process.ended ? process.input : process.output);
      if (events[3 + 2 * index].revents != 0) end(process);
      if (is_new && !manager_end_ && was_opened_for_writing(process.input)) start(process, index);
      release_late_readers(process);
    }
    if (events[0].revents != 0) hear_manager();
    if (events[1].revents != 0) end_manager();
    stop_manager_if_stuck();
    watch_for_deadlock();
  }

  void join_transcripts() {
    for (bool is_first = true; const Process& process : processes_) {
      if (process.wiretap) process.wiretap->relay();
      const Transcript part = process.wiretap ? process.wiretap->transcript : Transcript();
      if (std::exchange(is_first, false)) {
        result_.transcript = part;
      } else {
        result_.transcript->append_part(part);
      }
    }
  }

  void add_up() {
    Execution& whole = result_.solution;
    Usage total;
    std::string diagnostics;
    for (size_t index = 0; index < processes_.size(); ++index) {
      const std::optional<Execution>& run = processes_[index].ended;
      if (!run) continue;
      const Usage& usage = run->outcome.usage;
      total.cpu = rules_.adds_times ? total.cpu + usage.cpu : std::max(total.cpu, usage.cpu);
      total.wall = std::max(total.wall, usage.wall);
      total.memory = std::max(total.memory, usage.memory);
      diagnostics += run->outcome.diagnostics;
      if (&processes_[index] != failed_) continue;
      whole = *run;
      if (rules_.processes > 1) whole.message = fmt::format("in process {}: {}", index, whole.message);
    }
    Usage& usage = whole.outcome.usage;
    std::tie(usage.cpu, usage.wall, usage.memory) = std::tie(total.cpu, total.wall, total.memory);
    if (failed_ != nullptr) return;
    whole.outcome.diagnostics = std::move(diagnostics);
    if (const Duration limit = talkers_.solution.limits.cpu; total.cpu > limit) {
      whole.verdict = Verdict::time_limit;
      whole.message = "its processes together used more than the time limit of " + to_text(limit);
    }
  }

  const ConversationSetup& talkers_;
  const task::Communication& rules_;
  bool by_relay_;
  Invocation manager_call_;
  Pipe said_ = pipe_for_anyone();
  Pipe replies_ = pipe_for_anyone();
  std::string heard_;
  SandboxPool::Lease manager_;
  std::optional<Execution> manager_end_;
  std::deque<Process> processes_;
  const Process* failed_ = nullptr;
  std::optional<Stopwatch> since_withheld_;
  bool is_watched_ = false;
  bool was_alone_ = false;
  bool is_decided_ = false;  // whatever the processes go on to do
  Conversation result_{.transcript = Transcript()};
};

}  // namespace

Conversation communicate(const ConversationSetup& talkers, const task::Communication& rules, bool by_relay) {
  return ManagedRun(talkers, rules, by_relay).finish();
}

}  // namespace judge
