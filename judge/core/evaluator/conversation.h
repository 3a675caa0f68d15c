#pragma once

// The interactor is not shown the solution's end until that can no longer confuse the verdict.
//
// - If the interactor rejects or fails without having seen the end of its input, that decides, whatever the
//   solution went on to do.
// - If the solution fails, the interactor still gets all that it wrote. Once the interactor waits for more,
//   the solution's failure decides.
// - A solution that writes far ahead of the interactor is made to wait. If it fails, and the interactor does
//   not catch up in the time that the solution had, the failure decides too.
// - If the solution exits normally, the interactor is shown the end.

#include "judge/core/evaluator/prepared_problem.h"
#include "judge/core/evaluator/transcript.h"

namespace judge {

struct Conversation {
  Execution solution;
  Execution interactor;
  std::optional<Transcript> transcript;
  bool end_was_shown = false;
  bool solution_was_throttled = false;  // the solution, at some point
  bool interactor_fell_behind = false;  // the interactor was stopped while it was still catching up
};

struct ConversationSetup {
  const ProblemProgram& interactor;
  const Invocation& solution;
  const TestInput& input;
  const Blob& answer;
  bool may_show_end = true;
};

// Through the judge, which writes it down. That doubles the cost of a turn, so it may give up on one that has
// very many.
std::optional<Conversation> converse_by_relay(const ConversationSetup& talkers, bool may_give_up);

// Over two pipes, of which the judge only holds the ends. Empty if it could have gone otherwise by relay:
// where a program was stuck, or the solution may have written too much.
std::optional<Conversation> converse_directly(const ConversationSetup& talkers);

}  // namespace judge
