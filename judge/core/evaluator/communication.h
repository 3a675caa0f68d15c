#pragma once

#include "judge/core/evaluator/conversation.h"
#include "judge/core/problem/problem.h"

namespace judge {

// Runs a solution's processes under a manager, each in a sandbox of its own. They are joined to it by FIFOs,
// of which the judge only holds the ends. The manager takes the interactor's part in the result, and the
// processes together the solution's: the first that fails stands for all.
// With `by_relay`, the judge stands between them, and the transcript has the whole of a short conversation.
Conversation communicate(const ConversationSetup& talkers, const task::Communication& rules, bool by_relay);

}  // namespace judge
