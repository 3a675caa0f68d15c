// The interactor is not shown the solution's end until that can no longer confuse the verdict.
//
// - If the interactor rejects or fails without having seen the end of its input, that decides, whatever the
//   solution went on to do.
// - If the solution fails, the interactor still gets all that it wrote. Once the interactor waits for more,
//   the solution's failure decides.
// - A solution that writes far ahead of the interactor is made to wait. If it fails, and the interactor does
//   not catch up in the time that the solution had, the failure decides too.
// - If the solution exits normally, the interactor is shown the end. Should it crash then, the pair is run
//   again without that, to tell a broken interactor from a solution that quit early.

#include "judge/evaluator/interaction.h"

#include <fmt/core.h>

#include "judge/evaluator/piped_process.h"

namespace judge {
namespace {

using Speaker = Transcript::Speaker;
using Stop = Usage::Stop;

constexpr Size kMostBacklog = mib(1);

struct Conversation {
  Execution solution;
  Execution interactor;
  Transcript transcript;
  bool end_was_shown = false;
  bool held_back = false;  // the solution, at some point
  bool swamped = false;    // the interactor was stopped while it was still catching up
};

bool accepts(const ProblemProgram& interactor, const Execution& execution, const TestInput& input) {
  try {
    return read_checker_result(interactor, execution, input).accepted;
  } catch (const JudgeError&) {
    return false;
  }
}

Conversation converse(const PreparedProblem& problem, const Call& solution_call, const TestInput& input,
                      const Blob& answer, bool may_show_end) {
  Call its_call = interactor_call(*problem.programs.interactor, input, answer);
  // It has to outlast the solution, even one whose wall limit stretches on a busy machine.
  its_call.limits.wall = std::max(its_call.limits.wall, 9 * solution_call.limits.wall);
  PipedProcess interactor(std::move(its_call));
  PipedProcess solution(with_settings(solution_call, input));
  Conversation result;
  std::optional<std::chrono::steady_clock::time_point> deadline;
  std::optional<std::chrono::steady_clock::time_point> catch_up_by;
  uint64_t delivered_at_end = 0;
  bool interactor_settled = false;
  while (!solution.ended || !interactor.ended) {
    PipedProcess::pump({&solution, &interactor});
    result.transcript.add(Speaker::solution, solution.received);
    interactor.send(std::exchange(solution.received, {}));
    result.transcript.add(Speaker::interactor, interactor.received);
    solution.send(std::exchange(interactor.received, {}));

    solution.held_back = interactor.backlog() > kMostBacklog.bytes;
    result.held_back |= solution.held_back;
    if (interactor.output_closed || interactor.ended) solution.close_input();
    if (interactor.ended && !std::exchange(interactor_settled, true) &&
        !accepts(*problem.programs.interactor, *interactor.ended, input))
      solution.stop();
    if (solution.ended && !interactor.ended && !deadline) {
      deadline = std::chrono::steady_clock::now() + problem.programs.interactor->call().limits.wall;
      if (solution.ended->verdict != Verdict::accepted)
        catch_up_by = std::chrono::steady_clock::now() + solution_call.limits.cpu;
      delivered_at_end = interactor.delivered();
      result.end_was_shown = may_show_end && solution.ended->verdict == Verdict::accepted;
      result.end_was_shown ? interactor.close_input() : interactor.stop_when_waiting_for_input();
    }
    const auto now = std::chrono::steady_clock::now();
    if (catch_up_by && now > *catch_up_by && interactor.backlog() > 0 &&
        interactor.delivered() > delivered_at_end)
      result.swamped = true;
    if (result.swamped || (deadline && now > *deadline)) interactor.stop();
  }
  result.solution = std::move(*solution.ended);
  result.interactor = std::move(*interactor.ended);
  if (result.interactor.outcome.usage.stopped == Stop::ordered)
    result.interactor.message = "hung without reading its input";
  return result;
}

Interaction decide(const PreparedProblem& problem, const TestInput& input, Conversation talk) {
  const ProblemProgram& interactor = *problem.programs.interactor;
  Interaction result{
      std::move(talk.solution), {}, std::move(talk.transcript), talk.interactor.feedback[kInteractorOutput]};
  Execution& solution = result.solution;
  const Usage& usage = solution.outcome.usage;
  if (talk.swamped && talk.interactor.outcome.usage.stopped == Stop::ordered) {
    solution.message += "; it wrote faster than the interactor could read";
    return result;
  }
  if (usage.stopped == Stop::wall && !talk.held_back && talk.interactor.outcome.usage.cpu > usage.wall / 2 &&
      talk.interactor.verdict != Verdict::time_limit) {
    throw JudgeError(fmt::format("{} took most of the solution's wall-clock time", interactor.title()));
  }
  if (talk.interactor.outcome.usage.stopped != Stop::waiting_for_input) {
    result.checked = read_checker_result(interactor, talk.interactor, input);
    if (!result.checked.accepted) solution.verdict = Verdict::accepted;
  } else if (solution.verdict == Verdict::accepted) {
    result.checked = {false, 0, "the solution quit while the interactor was waiting for more"};
  } else if (usage.stopped == Stop::wall) {
    solution.message =
        "the solution and the interactor both waited until the wall-clock limit: does the solution flush its "
        "output after each line?";
  }
  return result;
}

}  // namespace

Interaction interact(const PreparedProblem& problem, const Call& solution, const TestInput& input,
                     const Blob& answer) {
  constexpr int kAttempts = 4;
  std::string crash;  // on being shown the end
  for (int attempt = 1;; ++attempt) {
    bool retry = false;
    try {
      Conversation talk = converse(problem, solution, input, answer, crash.empty());
      retry = talk.end_was_shown && !is_deliberate(*problem.programs.interactor, talk.interactor);
      const bool left_waiting = talk.interactor.outcome.usage.stopped == Stop::waiting_for_input;
      Interaction result = decide(problem, input, std::move(talk));
      if (left_waiting && !crash.empty()) result.checked.message += "; at the end of its input, " + crash;
      return result;
    } catch (const LauncherLost&) {
      if (attempt >= kAttempts) throw;
    } catch (const JudgeError& error) {
      if (!retry) throw;
      crash = error.what();
    }
  }
}

}  // namespace judge
