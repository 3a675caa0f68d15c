#pragma once

#include "judge/grade/results.h"
#include "judge/queue/dispatcher.h"

namespace judge::queue {

// Settles every submission through the workers. `channel` is the store's id. What nobody can judge becomes
// JE.
void judge_on_queue(Evaluator& evaluator, Results& results, const Connection& connection,
                    const std::string& channel, const DispatchOptions& options);

}  // namespace judge::queue
