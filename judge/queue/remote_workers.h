#pragma once

#include "judge/grade/workers.h"
#include "judge/queue/address.h"

namespace judge::queue {

// Those of a NATS server. `channel` is the store's id. Throws UserError if the server cannot be reached.
std::unique_ptr<Workers> remote_workers(Evaluator& evaluator, const Address& address,
                                        const std::string& channel, std::chrono::milliseconds worker_timeout);

}  // namespace judge::queue
