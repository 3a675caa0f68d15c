#pragma once

// The arguments that say how to reach the queue, for `grade` and `worker`.

#include "judge/cli/command.h"
#include "judge/queue/address.h"

namespace judge::cli {

// False if the judge was built without nats.c. Calls into the queue layer stand under `if constexpr` on this.
constexpr bool kHasQueue = JUDGE_HAS_QUEUE;

// `own` and, after it, those arguments.
std::vector<Argument> with_queue_arguments(std::vector<Argument> own, const Argument& queue);

// Empty without --queue. Throws UserError.
std::optional<queue::Address> queue_address(const Given& given);

}  // namespace judge::cli
