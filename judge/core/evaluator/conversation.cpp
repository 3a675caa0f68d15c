#include "judge/core/evaluator/conversation.h"

#include <fcntl.h>

#include "judge/core/evaluator/piped_process.h"
#include "judge/core/support/interrupt.h"

namespace judge {
namespace {

using Speaker = Transcript::Speaker;

constexpr Size kMaxBacklog = mib(1);

Invocation lasting_call(const ConversationSetup& talkers) {
  Invocation invocation = interactor_invocation(talkers.interactor, talkers.input, talkers.answer);
  // It has to outlast the solution, even one whose wall limit stretches on a busy machine.
  invocation.limits.wall = std::max(invocation.limits.wall, 9 * talkers.solution.limits.wall);
  return invocation;
}

}  // namespace

std::optional<Conversation> converse_by_relay(const ConversationSetup& talkers, bool may_give_up) {
  // Starting again has to be cheap.
  constexpr size_t kManyTurns = 300;
  constexpr std::chrono::milliseconds kEarly(500);
  PipedProcess interactor(lasting_call(talkers));
  PipedProcess solution(with_settings(talkers.solution, talkers.input));
  const Stopwatch watch;
  size_t turns = 0;
  Conversation result{.transcript = Transcript()};
  std::optional<std::chrono::steady_clock::time_point> deadline;
  std::optional<std::chrono::steady_clock::time_point> catch_up_by;
  uint64_t delivered_at_end = 0;
  bool interactor_settled = false;
  while (!solution.ended || !interactor.ended) {
    PipedProcess::pump({&solution, &interactor});
    if (!(turns % 2 == 0 ? solution : interactor).received.empty() && ++turns == 2 * kManyTurns &&
        may_give_up && !solution.ended && !interactor.ended && watch.elapsed() < kEarly)
      return std::nullopt;
    result.transcript->add(Speaker::solution, solution.received);
    interactor.send(std::exchange(solution.received, {}));
    result.transcript->add(Speaker::interactor, interactor.received);
    solution.send(std::exchange(interactor.received, {}));

    solution.is_throttled = interactor.backlog() > kMaxBacklog.bytes;
    result.solution_was_throttled |= solution.is_throttled;
    if (interactor.output_closed || interactor.ended) solution.close_input();
    if (interactor.ended && !std::exchange(interactor_settled, true) &&
        !accepts(talkers.interactor, *interactor.ended, talkers.input))
      solution.stop();
    if (solution.ended && !interactor.ended && !deadline) {
      deadline = std::chrono::steady_clock::now() + talkers.interactor.invocation().limits.wall;
      if (solution.ended->verdict != Verdict::accepted)
        catch_up_by = std::chrono::steady_clock::now() + talkers.solution.limits.cpu;
      delivered_at_end = interactor.delivered();
      result.end_was_shown = talkers.may_show_end && solution.ended->verdict == Verdict::accepted;
      result.end_was_shown ? interactor.close_input() : interactor.stop_when_waiting_for_input();
    }
    const auto now = std::chrono::steady_clock::now();
    if (catch_up_by && now > *catch_up_by && interactor.backlog() > 0 &&
        interactor.delivered() > delivered_at_end)
      result.interactor_fell_behind = true;
    if (result.interactor_fell_behind || (deadline && now > *deadline)) interactor.stop();
  }
  result.solution = std::move(*solution.ended);
  result.interactor = std::move(*interactor.ended);
  if (result.interactor.outcome.usage.stopped == Usage::Stop::ordered)
    result.interactor.message = "hung without reading its input";
  return result;
}

std::optional<Conversation> converse_directly(const ConversationSetup& talkers) {
  const Invocation its_call = lasting_call(talkers);
  const Invocation invocation = with_settings(talkers.solution, talkers.input);
  Pipe up = pipe_for_anyone();
  Pipe down = pipe_for_anyone();
  ::fcntl(up.writer.get(), F_SETPIPE_SZ, static_cast<int>(kMaxBacklog.bytes));
  const SandboxPool::Lease interactor = start_program(its_call, up.reader.get(), down.writer.get());
  down.writer.reset();
  const SandboxPool::Lease solution = start_program(invocation, down.reader.get(), up.writer.get());

  std::optional<Execution> its_end;
  std::optional<Execution> end;
  Conversation result;
  // What is written to a program that has ended is thrown away.
  std::array<pollfd, 3> events{{{interactor->sandbox.descriptor(), POLLIN, 0},
                                {solution->sandbox.descriptor(), POLLIN, 0},
                                {-1, POLLIN, 0}}};
  for (Stopwatch since_end; !its_end || !end;) {
    const bool is_ready = wait_unless_interrupted(events, std::chrono::milliseconds(100));
    if (end && since_end.elapsed() > talkers.interactor.invocation().limits.wall)
      interactor->sandbox.send_command(LauncherCommand::stop);
    if (!is_ready) continue;
    if (std::array<char, 4096> waste{};
        events[2].revents != 0 && ::read(events[2].fd, waste.data(), waste.size()) <= 0)
      events[2].fd = -1;
    if (events[0].revents != 0) {
      events[0].fd = -1;
      events[2].fd = up.reader.get();
      its_end = judge_execution(its_call, interactor->sandbox, interactor->sandbox.finish());
      if (!end && !accepts(talkers.interactor, *its_end, talkers.input))
        solution->sandbox.send_command(LauncherCommand::stop);
    }
    if (events[1].revents != 0) {
      events[1].fd = -1;
      events[2].fd = down.reader.get();
      end = judge_execution(invocation, solution->sandbox, solution->sandbox.finish());
      since_end = {};
      result.end_was_shown = !its_end && talkers.may_show_end && end->verdict == Verdict::accepted;
      if (result.end_was_shown) up.writer.reset();
      if (!its_end && !result.end_was_shown)
        interactor->sandbox.send_command(LauncherCommand::stop_when_waiting_for_input);
    }
  }
  const Usage& usage = end->outcome.usage;
  if (usage.written > invocation.limits.output || usage.stopped == Usage::Stop::wall ||
      its_end->outcome.usage.stopped == Usage::Stop::ordered)
    return std::nullopt;
  result.solution = std::move(*end);
  result.interactor = std::move(*its_end);
  return result;
}

}  // namespace judge
