#pragma once

#include "judge/core/evaluator/evaluator.h"
#include "judge/service/queue/address.h"
#include "judge/service/queue/dispatch_options.h"
#include "judge/service/service.h"

namespace judge::queue {

// Returns a service that judges on the workers of a NATS server. Once it has connected, it calls
// `get_store_id` for the id of the result store. It waits for a worker or for the server as long as the
// options allow, and then ends the waiting jobs with JudgeError. Its destructor removes its streams from the
// server. Throws UserError if the server cannot be reached.
std::unique_ptr<Service> queue_service(Evaluator& evaluator, const Address& address,
                                       const std::function<std::string()>& get_store_id,
                                       const DispatchOptions& options);

}  // namespace judge::queue
