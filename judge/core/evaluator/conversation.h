#pragma once

// A conversation is one run of a solution against an interactor, in which each program reads what the other
// writes.
//
// The hard part is to tell whose failure came first. When one program dies, the other sees end-of-file or a
// broken pipe and usually fails too, so the order in which they exit is a race. The judge removes the race by
// keeping the pipes open itself: neither program gets SIGPIPE, and the interactor is shown end-of-file only
// once that cannot confuse the verdict. The rules are:
//
// - If the interactor rejects or fails without having seen end-of-file, its result decides the test, whatever
//   the solution did afterwards.
// - If the solution fails, the interactor still receives everything that the solution wrote, and may reject
//   it. The solution's failure decides the test once the interactor blocks waiting for more input.
// - A solution that writes far ahead of the interactor is throttled. If the solution fails, and the
//   interactor does not catch up within the solution's time limit, the solution's failure decides the test.
// - If the solution exits normally, the interactor is shown end-of-file.
//
// There are three implementations: converse_by_relay(), converse_directly(), and communicate() for tasks with
// a manager. They only collect facts in a Conversation, which interaction.cpp turns into a verdict. A change
// to when a program is stopped or shown end-of-file has to be made in all three.

#include "judge/core/evaluator/prepared_problem.h"
#include "judge/core/evaluator/transcript.h"

namespace judge {

// The interactor's wall-clock limit is at least this multiple of the solution's. The interactor has to
// outlast the solution, whose limit is extended on a busy machine.
constexpr int kInteractorWallFactor = 9;

// Whether a conversation must have a transcript, or may go without one where that is faster.
enum class Recording { optional, required };

// What happened in one run of a solution against an interactor or a manager.
struct Conversation {
  Execution solution;
  Execution interactor;
  std::optional<Transcript> transcript;
  // Whether the interactor was shown end-of-file after the solution had exited.
  bool end_was_shown = false;
  // Whether the judge ever paused reading the solution's output to let the interactor catch up.
  bool solution_was_throttled = false;
  // Whether the interactor was stopped while it was still catching up with a failed solution's output.
  bool interactor_fell_behind = false;
};

// The two programs of a conversation, and the test that they run on.
struct ConversationSetup {
  const ProblemProgram& interactor;
  const Invocation& solution;
  const TestInput& input;
  const Blob& answer;
  // If this is false, the interactor is not shown end-of-file even when the solution exits normally.
  bool may_show_end = true;
};

// Runs the conversation with the judge copying the bytes between the programs and recording a transcript.
// Relaying doubles the cost of each exchange. With Recording::optional, the function therefore gives up and
// returns nothing if the programs exchange very many messages early on.
std::optional<Conversation> converse_by_relay(const ConversationSetup& setup, Recording recording);

// Runs the conversation over two direct pipes, which is faster but gives no transcript. Returns nothing if
// relaying could have given a different result, which is when a program was stuck or the solution may have
// exceeded the output limit.
std::optional<Conversation> converse_directly(const ConversationSetup& setup);

}  // namespace judge
