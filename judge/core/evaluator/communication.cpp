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

// One process of the solution, with the two FIFOs in the manager's folder that connect it to the manager.
struct Process {
  std::string output_fifo;
  std::string input_fifo;
  // The judge holds a read end of each FIFO, so that the manager and the process can always open it and
  // write.
  Fd input;
  Fd output;
  // The manager does not see end-of-file from the process until the judge closes this write end.
  Fd output_writer;
  // The process's sandbox, which is null before the process starts and after it ends.
  SandboxPool::Lease lease;
  Invocation invocation;
  std::optional<Execution> ended;
  // The recorder is null unless the conversation is being recorded.
  std::unique_ptr<RecordingRelay> recorder;

  [[nodiscard]] bool is_running() const { return lease && !ended; }
};

// Returns whether a FIFO has data or an open writer, without consuming any data. On an empty FIFO, tee()
// returns 0 if there is no writer and fails with EAGAIN if there is one.
bool was_opened_for_writing(const Fd& fifo) {
  if (is_readable(fifo.get())) return true;
  const Pipe copy;
  return ::tee(fifo.get(), copy.writer.get(), 1, SPLICE_F_NONBLOCK) != 0;
}

void discard_contents(const Fd& fifo) {
  std::array<char, size_t{64} << 10U> discarded;
  std::ignore = ::read(fifo.get(), discarded.data(), discarded.size());
}

// One run of a manager and the solution's processes. The constructor starts the manager, and finish() runs
// the event loop until all the programs have ended.
class ManagedRun {
 public:
  ManagedRun(const ConversationSetup& setup, const task::Communication& rules, Recording recording)
      : setup_(setup),
        rules_(rules),
        recording_(recording),
        manager_invocation_(setup.interactor.invocation()) {
    Invocation& invocation = manager_invocation_;
    for (size_t index = 0; index < 2 * rules.processes; ++index)
      invocation.fifos.push_back(std::to_string(kFirstFifo + index));
    if (!on_demand())
      invocation.arguments.insert(invocation.arguments.begin(), invocation.fifos.begin(),
                                  invocation.fifos.end());
    invocation.opens_fifos = on_demand();

    invocation.files["input.txt"] = setup.input.text;

    invocation.limits.wall = std::max(invocation.limits.wall, kInteractorWallFactor * process_wall_limit());

    const Fd input = on_demand() ? std::move(replies_.reader) : sealed_input(setup.input.text);
    manager_ = start_program(invocation, input.get(), manager_output_.writer.get());
    manager_output_.writer.reset();
    while (!on_demand() && processes_.size() < rules.processes) add_process();
  }

  Conversation finish() && {
    while (!manager_run_ || std::ranges::any_of(processes_, &Process::is_running)) step();
    result_.interactor = std::move(*manager_run_);
    if (!on_demand()) result_.interactor.outcome.output = std::move(manager_text_);
    if (result_.interactor.outcome.usage.stopped == Usage::Stop::ordered)
      result_.interactor.message = "hung after the solution had ended";
    if (result_.interactor.outcome.usage.stopped == Usage::Stop::idle)
      result_.interactor.message = describe_deadlock();
    combine_process_runs();
    join_transcripts();
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool on_demand() const { return rules_.channels == Channels::on_demand; }

  [[nodiscard]] std::string describe_deadlock() const {
    const auto unstarted =
        std::ranges::find_if(processes_, [](const Process& process) { return !process.ended; });
    if (unstarted == processes_.end())
      return "was deadlocked: it waited while no process of the solution was running";
    return fmt::format(
        "was deadlocked: it waited without having opened the FIFO to process {} for writing. Of a process's "
        "two FIFOs, the one from the solution comes first among the arguments; older versions of CMS had the "
        "other order",
        unstarted - processes_.begin());
  }

  // Has the sandbox stop an idle manager while no process of the solution is running, because nothing could
  // wake the manager then.
  void watch_for_deadlock() {
    const bool is_alone = std::ranges::none_of(processes_, &Process::is_running);
    if (manager_run_ || is_alone == was_alone_) return;
    was_alone_ = is_alone;
    manager_->sandbox.send_command(is_alone ? LauncherCommand::stop_when_idle
                                            : LauncherCommand::allow_idling);
  }

  // Returns the wall-clock limit of one process. It is a multiple of the solution's limit, because a process
  // may have to wait while all the others run.
  [[nodiscard]] Duration process_wall_limit() const {
    const size_t factor = rules_.shares_time_limit ? std::min<size_t>(rules_.processes, 2) : rules_.processes;
    return setup_.solution.limits.wall * static_cast<int64_t>(factor);
  }

  // Assigns the next two FIFOs to a new process, but does not start the process.
  Process& add_process() {
    const size_t first = 2 * processes_.size();
    Process& process = processes_.emplace_back(
        Process{manager_invocation_.fifos[first], manager_invocation_.fifos[first + 1]});
    if (on_demand()) std::swap(process.output_fifo, process.input_fifo);
    process.input = manager_->sandbox.open_fifo(process.input_fifo, O_RDONLY);
    process.output = manager_->sandbox.open_fifo(process.output_fifo, O_RDONLY);
    process.output_writer = manager_->sandbox.open_fifo(process.output_fifo, O_WRONLY);
    return process;
  }

  void start(Process& process, size_t index) const {
    process.invocation = setup_.solution;
    Invocation& invocation = process.invocation;
    invocation.limits.wall = process_wall_limit();
    invocation.outputs_on_fd3 = rules_.channels == Channels::files;
    if (invocation.outputs_on_fd3)
      invocation.arguments.insert(invocation.arguments.end(), {"/proc/self/fd/0", "/proc/self/fd/3"});
    if (rules_.processes > 1 && !on_demand()) invocation.arguments.push_back(std::to_string(index));
    Fd input = manager_->sandbox.open_fifo(process.input_fifo, O_RDONLY);
    Fd output = manager_->sandbox.open_fifo(process.output_fifo, O_WRONLY);
    if (recording_ == Recording::required) {
      process.recorder = std::make_unique<RecordingRelay>(std::move(input), std::move(output));
      std::tie(input, output) = process.recorder->take_process_ends();
    }
    // The FIFOs were opened with O_NONBLOCK, but the solution expects blocking streams.
    for (const Fd* end : {&input, &output}) ::fcntl(end->get(), F_SETFL, 0);
    process.lease = start_program(invocation, input.get(), output.get());
  }

  // Reads from the manager's standard output. A manager that starts processes on demand asks for each with
  // the line START_SOLUTION, and is sent the names of the new process's FIFOs.
  void read_manager_output() {
    constexpr size_t kMaxKeptOutput = size_t{64} << 10U;
    std::array<char, 4096> buffer{};
    const ssize_t count = ::read(manager_output_.reader.get(), buffer.data(), buffer.size());
    if (count <= 0) return manager_output_.reader.reset();
    if (manager_text_.size() < kMaxKeptOutput)
      manager_text_.append(buffer.data(), static_cast<size_t>(count));
    if (!on_demand() || manager_run_) return;
    for (size_t end = manager_text_.find('\n'); end != std::string::npos; end = manager_text_.find('\n')) {
      const bool asks_for_process = trim(std::string_view(manager_text_).substr(0, end)) == "START_SOLUTION";
      manager_text_.erase(0, end + 1);
      if (!asks_for_process) continue;
      if (processes_.size() == rules_.processes)
        throw JudgeError(
            fmt::format("{} asks for more than {} processes", setup_.interactor.title(), rules_.processes));
      Process& process = add_process();
      start(process, 0);
      std::ignore = write_all(replies_.writer.get(), process.input_fifo + " " + process.output_fifo + "\n");
    }
  }

  // Collects the manager's run. Unless the manager accepted, the solution's processes are stopped.
  void finish_manager() {
    manager_run_ = judge_execution(manager_invocation_, manager_->sandbox, manager_->sandbox.finish());
    while (manager_output_.reader && is_readable(manager_output_.reader.get())) read_manager_output();
    Execution with_output = *manager_run_;
    if (!on_demand()) with_output.outcome.output = manager_text_;
    if (accepts(setup_.interactor, with_output, setup_.input)) return;
    manager_rejected_ = true;
    for (const Process& process : processes_) {
      if (process.is_running()) process.lease->sandbox.send_command(LauncherCommand::stop);
    }
  }

  // Collects the run of a process that has ended. The manager is shown end-of-file only if the process exited
  // normally; conversation.h explains why.
  void finish_process(Process& process) {
    process.ended =
        judge_execution(process.invocation, process.lease->sandbox, process.lease->sandbox.finish());
    process.lease.reset();
    const bool passed = process.ended->verdict == Verdict::accepted;
    if (!passed && first_failed_ == nullptr && !manager_rejected_) first_failed_ = &process;
    if (manager_run_) return;
    if (passed && setup_.may_show_end) {
      process.output_writer.reset();
      result_.end_was_shown = true;
    } else if (!since_eof_withheld_) {
      since_eof_withheld_.emplace();
    }
  }

  // Stops a manager that would wait for ever because end-of-file is withheld from it. The manager may still
  // reject what the ended process wrote, so the other processes first get time to bring that about.
  void stop_manager_if_stuck() {
    if (!since_eof_withheld_ || manager_run_) return;
    const bool grace_is_over = std::ranges::none_of(processes_, &Process::is_running) ||
                               since_eof_withheld_->elapsed() > setup_.solution.limits.cpu;
    if (grace_is_over && !std::exchange(stops_when_waiting_, true))
      manager_->sandbox.send_command(LauncherCommand::stop_when_waiting_for_input);
    if (since_eof_withheld_->elapsed() > setup_.interactor.invocation().limits.wall)
      manager_->sandbox.send_command(LauncherCommand::stop);
  }

  // Opening a FIFO for reading blocks until it has a writer, and the real writer may have closed it already.
  // This function briefly opens the write end to unblock such a reader.
  void release_late_readers(const Process& process) const {
    if (process.is_running() && rules_.channels == Channels::files)
      std::ignore = manager_->sandbox.open_fifo(process.input_fifo, O_WRONLY);
    if (!process.output_writer && !manager_run_)
      std::ignore = manager_->sandbox.open_fifo(process.output_fifo, O_WRONLY);
  }

  // Returns the FIFO that the judge has to drain, because the program that should read it is not running
  // while the program that writes it is. Returns -1 if there is none.
  [[nodiscard]] int fifo_to_drain(const Process& process) const {
    if (process.is_running()) return manager_run_ ? process.output.get() : -1;
    return manager_run_ ? -1 : process.input.get();
  }

  // Waits briefly for events and handles them. `events` holds the manager's output and the manager's sandbox,
  // and then the FIFO to drain and the sandbox of each process.
  void step() {
    constexpr int kTickMs = 5;
    std::vector<pollfd> events{{manager_output_.reader.get(), POLLIN, 0},
                               {manager_run_ ? -1 : manager_->sandbox.descriptor(), POLLIN, 0}};
    for (const Process& process : processes_) {
      pollfd state{fifo_to_drain(process), POLLIN, 0};
      // A FIFO without a writer always reports POLLHUP, which would make this loop spin.
      if (wait_for_descriptors({&state, 1}, {}) && (state.revents & POLLIN) == 0) state.fd = -1;
      events.push_back(state);
      events.push_back({process.is_running() ? process.lease->sandbox.descriptor() : -1, POLLIN, 0});
    }
    wait_unless_interrupted(events, std::chrono::milliseconds(kTickMs));

    for (size_t index = 0; 3 + 2 * index < events.size(); ++index) {
      Process& process = processes_[index];
      if (process.recorder) process.recorder->relay();
      const bool is_new = !process.lease && !process.ended;
      if (!is_new && events[2 + 2 * index].revents != 0)
        discard_contents(process.ended ? process.input : process.output);
      if (events[3 + 2 * index].revents != 0) finish_process(process);
      // A process starts only after the manager has opened its input FIFO. Otherwise the process would read
      // end-of-file at once.
      if (is_new && !manager_run_ && was_opened_for_writing(process.input)) start(process, index);
      release_late_readers(process);
    }
    if (events[0].revents != 0) read_manager_output();
    if (events[1].revents != 0) finish_manager();
    stop_manager_if_stuck();
    watch_for_deadlock();
  }

  void join_transcripts() {
    for (const Process& process : processes_) {
      if (process.recorder) process.recorder->relay();
      const Transcript part = process.recorder ? process.recorder->transcript : Transcript();
      if (&process == &processes_.front()) {
        result_.transcript = part;
      } else {
        result_.transcript->append_part(part);
      }
    }
  }

  // Combines the runs of the processes into one run of the solution, which has their total usage and the
  // verdict of the first process that failed.
  void combine_process_runs() {
    Execution& combined = result_.solution;
    Usage total;
    std::string diagnostics;
    for (size_t index = 0; index < processes_.size(); ++index) {
      const std::optional<Execution>& run = processes_[index].ended;
      if (!run) continue;
      const Usage& usage = run->outcome.usage;
      total.cpu = rules_.shares_time_limit ? total.cpu + usage.cpu : std::max(total.cpu, usage.cpu);
      total.wall = std::max(total.wall, usage.wall);
      total.memory = std::max(total.memory, usage.memory);
      diagnostics += run->outcome.diagnostics;
      if (&processes_[index] != first_failed_) continue;
      combined = *run;
      if (rules_.processes > 1) combined.message = fmt::format("in process {}: {}", index, combined.message);
    }
    Usage& usage = combined.outcome.usage;
    usage.cpu = total.cpu;
    usage.wall = total.wall;
    usage.memory = total.memory;
    if (first_failed_ != nullptr) return;
    combined.outcome.diagnostics = std::move(diagnostics);
    if (const Duration limit = setup_.solution.limits.cpu; total.cpu > limit) {
      combined.verdict = Verdict::time_limit;
      combined.message = "its processes together used more than the time limit of " + to_text(limit);
    }
  }

  const ConversationSetup& setup_;
  const task::Communication& rules_;
  Recording recording_;
  Invocation manager_invocation_;
  Pipe manager_output_ = pipe_for_anyone();
  // The standard input of a manager that starts processes on demand.
  Pipe replies_ = pipe_for_anyone();
  // What has been read from the manager's standard output and not yet handled.
  std::string manager_text_;
  SandboxPool::Lease manager_;
  // The manager's run, once the manager has ended.
  std::optional<Execution> manager_run_;
  std::deque<Process> processes_;
  const Process* first_failed_ = nullptr;
  // This stopwatch starts when the first process ends without the manager being shown end-of-file.
  std::optional<Stopwatch> since_eof_withheld_;
  bool stops_when_waiting_ = false;
  // Whether no process of the solution was running at the last check for a deadlock.
  bool was_alone_ = false;
  // Whether the manager has rejected the solution or failed. That decides the test, whatever the processes do
  // afterwards.
  bool manager_rejected_ = false;
  Conversation result_{.transcript = Transcript()};
};

}  // namespace

Conversation communicate(const ConversationSetup& setup, const task::Communication& rules,
                         Recording recording) {
  return ManagedRun(setup, rules, recording).finish();
}

}  // namespace judge
