#pragma once

#include "judge/core/evaluator/evaluator.h"
#include "judge/service/queue/connection.h"

namespace judge::queue {

// A job that this many workers have taken without finishing it ends as a judge error.
constexpr uint64_t kMaxDeliveries = 5;

struct WorkerOptions {
  std::string name;
  // The languages to take jobs in. An empty list means every installed language.
  Strings languages;
};

// Takes jobs from the queue and judges them until the thread is interrupted. It survives restarts of the
// server. Throws UserError if no language is installed, or if the server rejects the connection.
void work(Evaluator& evaluator, const Connection& connection, const WorkerOptions& options);

}  // namespace judge::queue
