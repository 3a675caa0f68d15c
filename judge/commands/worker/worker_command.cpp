#include "judge/service/queue/worker.h"

#include "judge/commands/queue_options/queue_options.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::cli {
namespace {

Exit worker(Context& context) {
  constexpr size_t kMaxNameLength = 200;
  const queue::Address address = queue_address(context.arguments).value();
  queue::WorkerOptions options{printable_line(context.arguments.text("--name").value_or(host_name()))};
  if (options.name.empty() || options.name.size() > kMaxNameLength)
    throw UserError({"--name"}, "expected from 1 to 200 bytes");
  for (const std::string& list : context.arguments.all("--languages")) {
    for (const std::string_view name : split(list, ',')) options.languages.emplace_back(trim(name));
  }
  Evaluator evaluator(context.evaluator_options());
  // The programs that this worker judges must not be able to read its credentials.
  std::vector<fs::path> secrets{address.credentials, address.certificate, address.key};
  std::erase(secrets, "");
  const HiddenPaths::Handle hidden = evaluator.hide(secrets);
  if constexpr (kHasQueue)
    queue::work(evaluator, queue::Connection(address, "judge worker " + options.name), options);
  return Exit::success;
}

}  // namespace

Command worker_command() {
  return {"worker",
          with_queue_arguments(
              {{"--name", "The name of this machine in the results; by default its host name", "NAME"},
               {"--languages", "Judge only these languages, such as 'c,cpp'", "NAMES", Argument::Arity::any}},
              {"--queue", "The NATS server, such as nats://HOST", "URL", Argument::Arity::once}),
          worker};
}

}  // namespace judge::cli
