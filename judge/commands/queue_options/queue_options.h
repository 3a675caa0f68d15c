#pragma once

// The command-line options shared by the commands that can use a NATS queue.

#include "judge/commands/cli/command.h"
#include "judge/service/queue/address.h"
#include "judge/service/queue/dispatch_options.h"
#include "judge/service/service.h"

namespace judge::cli {

// False if the judge was built without nats.c. Put every call into the queue layer under `if constexpr
// (kHasQueue)`, so that such a build still links.
constexpr bool kHasQueue = JUDGE_HAS_QUEUE;

// Appends the command's --queue option, and the options for credentials and TLS, to `arguments`.
std::vector<Argument> with_queue_arguments(std::vector<Argument> arguments, const Argument& queue);

inline const Argument kQueue{"--queue", "Judge on the workers of this NATS server, such as nats://HOST",
                             "URL"};
inline const Argument kWorkerTimeout{
    "--worker-timeout", "How long a worker may be silent before its job goes to another; 10s by default",
    "TIME"};

// Returns the server's address and credentials, or nothing if --queue was not given. Throws UserError.
std::optional<queue::Address> queue_address(const ParsedArguments& arguments);

// A function that creates the service that the options ask for: the queue's workers with --queue, and
// otherwise this machine's cores. `store_id` returns the id of the result store, and is called only for a
// queue.
using ServiceMaker =
    std::function<std::unique_ptr<Service>(Evaluator&, const std::function<std::string()>& store_id)>;
// Checks the queue options now, and returns a function that creates the service later. `wait` is how long to
// wait for workers if --wait is not given. Throws UserError.
ServiceMaker service_for(const ParsedArguments& arguments,
                         queue::Milliseconds wait = queue::DispatchOptions().wait);

}  // namespace judge::cli
