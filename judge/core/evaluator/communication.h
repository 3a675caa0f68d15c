#pragma once

#include "judge/core/evaluator/conversation.h"
#include "judge/core/problem/problem.h"

namespace judge {

// Runs the processes of a solution under the problem's manager, each in a separate sandbox. They talk to the
// manager over FIFOs, which the judge keeps open but does not relay.
//
// In the result, `interactor` is the manager's run. `solution` combines the runs of all processes, and has
// the verdict of the first process that failed. With Recording::required, the judge does relay the bytes, and
// the transcript holds the whole conversation if it is short.
Conversation communicate(const ConversationSetup& setup, const task::Communication& rules,
                         Recording recording);

}  // namespace judge
