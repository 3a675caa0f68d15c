#include "judge/core/evaluator/conversation.h"

#include <fcntl.h>

#include "judge/core/evaluator/piped_process.h"
#include "judge/core/support/interrupt.h"

namespace judge {
namespace {

using Speaker = Transcript::Speaker;

// A solution is throttled when it has written this much more than the interactor has read.
constexpr Size kMaxBacklog = mib(1);

Invocation long_lived_interactor(const ConversationSetup& setup) {
  Invocation invocation = interactor_invocation(setup.interactor, setup.input, setup.answer);
  invocation.limits.wall =
      std::max(invocation.limits.wall, kInteractorWallFactor * setup.solution.limits.wall);
  return invocation;
}

}  // namespace

std::optional<Conversation> converse_by_relay(const ConversationSetup& setup, Recording recording) {
  // Giving up means running both programs again, so it is allowed only while little time has been spent.
  constexpr size_t kManyExchanges = 300;
  constexpr std::chrono::milliseconds kGiveUpWithin(500);
  PipedProcess interactor(long_lived_interactor(setup));
  PipedProcess solution(with_settings(setup.solution, setup.input));
  const Stopwatch watch;
  size_t turns = 0;
  Conversation result{.transcript = Transcript()};
  std::optional<std::chrono::steady_clock::time_point> interactor_deadline;
  std::optional<std::chrono::steady_clock::time_point> catch_up_deadline;
  uint64_t delivered_at_end = 0;
  bool interactor_end_was_handled = false;
  while (!solution.ended || !interactor.ended) {
    PipedProcess::pump({&solution, &interactor});
    // A turn is one program speaking. The solution has the even turns, and two turns make an exchange.
    const PipedProcess& next_speaker = turns % 2 == 0 ? solution : interactor;
    if (!next_speaker.received.empty()) {
      ++turns;
      const bool may_give_up = recording == Recording::optional && !solution.ended && !interactor.ended;
      if (turns == 2 * kManyExchanges && may_give_up && watch.elapsed() < kGiveUpWithin) return std::nullopt;
    }
    result.transcript->add(Speaker::solution, solution.received);
    interactor.send(std::exchange(solution.received, {}));
    result.transcript->add(Speaker::interactor, interactor.received);
    solution.send(std::exchange(interactor.received, {}));

    solution.is_throttled = interactor.backlog() > kMaxBacklog.bytes;
    result.solution_was_throttled |= solution.is_throttled;
    if (interactor.output_closed || interactor.ended) solution.close_input();
    if (interactor.ended && !interactor_end_was_handled) {
      interactor_end_was_handled = true;
      if (!accepts(setup.interactor, *interactor.ended, setup.input)) solution.stop();
    }
    if (solution.ended && !interactor.ended && !interactor_deadline) {
      interactor_deadline = std::chrono::steady_clock::now() + setup.interactor.invocation().limits.wall;
      if (solution.ended->verdict != Verdict::accepted)
        catch_up_deadline = std::chrono::steady_clock::now() + setup.solution.limits.cpu;
      delivered_at_end = interactor.delivered();
      result.end_was_shown = setup.may_show_end && solution.ended->verdict == Verdict::accepted;
      if (result.end_was_shown) {
        interactor.close_input();
      } else {
        interactor.stop_when_waiting_for_input();
      }
    }
    const auto now = std::chrono::steady_clock::now();
    // The interactor is only slow, and not hung, if it has read something since the solution ended.
    if (catch_up_deadline && now > *catch_up_deadline && interactor.backlog() > 0 &&
        interactor.delivered() > delivered_at_end)
      result.interactor_fell_behind = true;
    if (result.interactor_fell_behind || (interactor_deadline && now > *interactor_deadline))
      interactor.stop();
  }
  result.solution = std::move(*solution.ended);
  result.interactor = std::move(*interactor.ended);
  if (result.interactor.outcome.usage.stopped == Usage::Stop::ordered)
    result.interactor.message = "hung without reading its input";
  return result;
}

std::optional<Conversation> converse_directly(const ConversationSetup& setup) {
  const Invocation interactor_call = long_lived_interactor(setup);
  const Invocation solution_call = with_settings(setup.solution, setup.input);
  Pipe to_interactor = pipe_for_anyone();
  Pipe to_solution = pipe_for_anyone();
  ::fcntl(to_interactor.writer.get(), F_SETPIPE_SZ, static_cast<int>(kMaxBacklog.bytes));
  const SandboxPool::Lease interactor =
      start_program(interactor_call, to_interactor.reader.get(), to_solution.writer.get());
  to_solution.writer.reset();
  const SandboxPool::Lease solution =
      start_program(solution_call, to_solution.reader.get(), to_interactor.writer.get());

  std::optional<Execution> interactor_run;
  std::optional<Execution> solution_run;
  Conversation result;

  std::array<pollfd, 3> events{{{interactor->sandbox.descriptor(), POLLIN, 0},
                                {solution->sandbox.descriptor(), POLLIN, 0},
                                {-1, POLLIN, 0}}};
  pollfd& interactor_exit = events[0];
  pollfd& solution_exit = events[1];
  // Once a program has ended, the judge drains its input pipe, so that the other program does not block.
  pollfd& pipe_to_drain = events[2];
  Stopwatch since_solution_ended;
  while (!interactor_run || !solution_run) {
    const bool is_ready = wait_unless_interrupted(events, std::chrono::milliseconds(100));
    if (solution_run && since_solution_ended.elapsed() > setup.interactor.invocation().limits.wall)
      interactor->sandbox.send_command(LauncherCommand::stop);
    if (!is_ready) continue;
    if (pipe_to_drain.revents != 0) {
      std::array<char, 4096> discarded{};
      if (::read(pipe_to_drain.fd, discarded.data(), discarded.size()) <= 0) pipe_to_drain.fd = -1;
    }
    if (interactor_exit.revents != 0) {
      interactor_exit.fd = -1;
      pipe_to_drain.fd = to_interactor.reader.get();
      interactor_run = judge_execution(interactor_call, interactor->sandbox, interactor->sandbox.finish());
      if (!solution_run && !accepts(setup.interactor, *interactor_run, setup.input))
        solution->sandbox.send_command(LauncherCommand::stop);
    }
    if (solution_exit.revents != 0) {
      solution_exit.fd = -1;
      pipe_to_drain.fd = to_solution.reader.get();
      solution_run = judge_execution(solution_call, solution->sandbox, solution->sandbox.finish());
      since_solution_ended = {};
      result.end_was_shown =
          !interactor_run && setup.may_show_end && solution_run->verdict == Verdict::accepted;
      if (result.end_was_shown) to_interactor.writer.reset();
      if (!interactor_run && !result.end_was_shown)
        interactor->sandbox.send_command(LauncherCommand::stop_when_waiting_for_input);
    }
  }
  const Usage& usage = solution_run->outcome.usage;
  if (usage.written > solution_call.limits.output || usage.stopped == Usage::Stop::wall ||
      interactor_run->outcome.usage.stopped == Usage::Stop::ordered)
    return std::nullopt;
  result.solution = std::move(*solution_run);
  result.interactor = std::move(*interactor_run);
  return result;
}

}  // namespace judge
