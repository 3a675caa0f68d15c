#pragma once

#include "judge/grade/results.h"
#include "judge/queue/connection.h"

namespace judge::queue {

struct DispatchOptions {
  Milliseconds wait = std::chrono::minutes(1);             // for a worker or the server, before giving up
  Milliseconds worker_timeout = std::chrono::seconds(10);  // of silence, before a job goes to another worker
};

// Settles every submission through the workers. `channel` is the store's id. What nobody can judge becomes
// JE.
void judge_on_queue(Evaluator& evaluator, Results& results, const Connection& connection,
                    const std::string& channel, const DispatchOptions& options);

}  // namespace judge::queue
