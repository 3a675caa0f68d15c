#include "judge/core/evaluator/interaction.h"

#include <fmt/core.h>

#include "judge/core/evaluator/communication.h"
#include "judge/core/evaluator/conversation.h"

namespace judge {
namespace {

using Stop = Usage::Stop;

// Runs the conversation by relay, and switches to direct pipes if it has very many exchanges. If the direct
// run is inconclusive, the conversation is relayed to its end after all.
Conversation converse(const Problem& problem, const ConversationSetup& setup, Recording recording) {
  if (const task::Communication* rules = problem.communication())
    return communicate(setup, *rules, recording);
  std::optional<Conversation> conversation = converse_by_relay(setup, recording);
  if (!conversation) conversation = converse_directly(setup);
  return conversation ? std::move(*conversation) : converse_by_relay(setup, Recording::required).value();
}

// Decides whether the solution's failure or the interactor's result counts, by the rules in conversation.h.
Interaction decide(const PreparedProblem& problem, const TestInput& input, Conversation conversation) {
  const ProblemProgram& interactor = *problem.programs.interactor;
  Interaction result{std::move(conversation.solution),
                     {},
                     std::move(conversation.transcript),
                     conversation.interactor.feedback[kInteractorOutput]};
  Execution& solution = result.solution;
  const char* counterpart = problem.source->communication() != nullptr ? "manager" : "interactor";
  const Usage& usage = solution.outcome.usage;
  if (conversation.interactor_fell_behind && conversation.interactor.outcome.usage.stopped == Stop::ordered) {
    solution.message += "; it wrote faster than the interactor could read";
    return result;
  }
  if (usage.stopped == Stop::wall && !conversation.solution_was_throttled &&
      conversation.interactor.outcome.usage.cpu > usage.wall / 2 &&
      conversation.interactor.verdict != Verdict::time_limit) {
    throw JudgeError(fmt::format("{} took most of the solution's wall-clock time", interactor.title()));
  }
  if (conversation.interactor.outcome.usage.stopped != Stop::waiting_for_input) {
    result.checked = read_checker_result(interactor, conversation.interactor, input);
    if (!result.checked.accepted) solution.verdict = Verdict::accepted;
  } else if (solution.verdict == Verdict::accepted) {
    result.checked = {false, 0,
                      fmt::format("the solution quit while the {} was waiting for more", counterpart)};
  } else if (usage.stopped == Stop::wall) {
    solution.message = fmt::format(
        "the solution and the {} both waited until the wall-clock limit: does the solution flush its output "
        "after each line?",
        counterpart);
  }
  return result;
}

}  // namespace

Interaction interact(const PreparedProblem& problem, const Invocation& solution, const TestInput& input,
                     const Blob& answer, Recording recording) {
  constexpr int kMaxAttempts = 4;
  // If the interactor crashes after being shown end-of-file, both programs are run again with end-of-file
  // withheld. That tells a broken interactor from a solution that quit early.
  std::string crash_at_eof;
  for (int attempt = 1;; ++attempt) {
    bool retry = false;
    try {
      Conversation conversation =
          converse(*problem.source,
                   {*problem.programs.interactor, solution, input, answer, crash_at_eof.empty()}, recording);
      retry =
          conversation.end_was_shown && !is_deliberate(*problem.programs.interactor, conversation.interactor);
      const bool left_waiting = conversation.interactor.outcome.usage.stopped == Stop::waiting_for_input;
      Interaction result = decide(problem, input, std::move(conversation));
      if (left_waiting && !crash_at_eof.empty())
        result.checked.message += "; at the end of its input, " + crash_at_eof;
      return result;
    } catch (const LauncherLost&) {
      if (attempt >= kMaxAttempts) throw;
    } catch (const JudgeError& error) {
      if (!retry) throw;
      crash_at_eof = error.what();
    }
  }
}

}  // namespace judge
