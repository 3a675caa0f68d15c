#include "judge/core/evaluator/interaction.h"

#include <fmt/core.h>

#include "judge/core/evaluator/communication.h"
#include "judge/core/evaluator/conversation.h"

namespace judge {
namespace {

using Stop = Usage::Stop;

Conversation converse(const Problem& problem, const ConversationSetup& talkers, bool by_relay) {
  if (const task::Communication* rules = problem.communication())
    return communicate(talkers, *rules, by_relay);
  std::optional<Conversation> talk = converse_by_relay(talkers, !by_relay);
  if (!talk) talk = converse_directly(talkers);
  return talk ? std::move(*talk) : converse_by_relay(talkers, false).value();
}

Interaction decide(const PreparedProblem& problem, const TestInput& input, Conversation talk) {
  const ProblemProgram& interactor = *problem.programs.interactor;
  Interaction result{
      std::move(talk.solution), {}, std::move(talk.transcript), talk.interactor.feedback[kInteractorOutput]};
  Execution& solution = result.solution;
  const char* other = problem.source->communication() != nullptr ? "manager" : "interactor";
  const Usage& usage = solution.outcome.usage;
  if (talk.interactor_fell_behind && talk.interactor.outcome.usage.stopped == Stop::ordered) {
    solution.message += "; it wrote faster than the interactor could read";
    return result;
  }
  if (usage.stopped == Stop::wall && !talk.solution_was_throttled &&
      talk.interactor.outcome.usage.cpu > usage.wall / 2 && talk.interactor.verdict != Verdict::time_limit) {
    throw JudgeError(fmt::format("{} took most of the solution's wall-clock time", interactor.title()));
  }
  if (talk.interactor.outcome.usage.stopped != Stop::waiting_for_input) {
    result.checked = read_checker_result(interactor, talk.interactor, input);
    if (!result.checked.accepted) solution.verdict = Verdict::accepted;
  } else if (solution.verdict == Verdict::accepted) {
    result.checked = {false, 0, fmt::format("the solution quit while the {} was waiting for more", other)};
  } else if (usage.stopped == Stop::wall) {
    solution.message = fmt::format(
        "the solution and the {} both waited until the wall-clock limit: does the solution flush its output "
        "after each line?",
        other);
  }
  return result;
}

}  // namespace

Interaction interact(const PreparedProblem& problem, const Invocation& solution, const TestInput& input,
                     const Blob& answer, bool by_relay) {
  constexpr int kAttempts = 4;
  // If the interactor crashes on being shown the end, the pair is run again without that, to tell a broken
  // interactor from a solution that quit early.
  std::string crash;
  for (int attempt = 1;; ++attempt) {
    bool retry = false;
    try {
      Conversation talk = converse(
          *problem.source, {*problem.programs.interactor, solution, input, answer, crash.empty()}, by_relay);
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
