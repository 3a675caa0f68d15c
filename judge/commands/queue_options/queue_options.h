#pragma once

// The flags of the commands that can use a queue.

#include "judge/commands/cli/command.h"
#include "judge/service/queue/address.h"
#include "judge/service/queue/dispatch_options.h"
#include "judge/service/service.h"

namespace judge::cli {

// False if the judge was built without nats.c. Calls into the queue layer stand under `if constexpr` on this.
constexpr bool kHasQueue = JUDGE_HAS_QUEUE;

// `own` and, after it, those arguments.
std::vector<Argument> with_queue_arguments(std::vector<Argument> own, const Argument& queue);

inline const Argument kQueue{"--queue", "Judge on the workers of this NATS server, such as nats://HOST",
                             "URL"};
inline const Argument kWorkerTimeout{
    "--worker-timeout", "How long a worker may be silent before its job goes to another; 10s by default",
    "TIME"};

// Empty without --queue. Throws UserError.
std::optional<queue::Address> queue_address(const ParsedArguments& given);

// Makes the service that the flags ask for: this machine's cores, or with --queue the workers. `channel`
// gives the id of the store.
using ServiceMaker =
    std::function<std::unique_ptr<Service>(Evaluator&, const std::function<std::string()>& channel)>;
// `wait` is how long a queue waits for workers, unless --wait is given. Throws UserError.
ServiceMaker service_for(const ParsedArguments& given,
                         queue::Milliseconds wait = queue::DispatchOptions().wait);

}  // namespace judge::cli
