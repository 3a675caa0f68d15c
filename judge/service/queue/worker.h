#pragma once

#include "judge/core/evaluator/evaluator.h"
#include "judge/service/queue/connection.h"

namespace judge::queue {

// A job that this many workers took and did not finish is JE.
constexpr uint64_t kMaxDeliveries = 5;

struct WorkerOptions {
  std::string name;
  Strings languages;  // all that are installed, if empty
};

// Judges jobs until it is interrupted. It outlasts the server's restarts. Throws UserError
// if it has no language, or the server turns it away.
void work(Evaluator& evaluator, const Connection& connection, const WorkerOptions& options);

}  // namespace judge::queue
