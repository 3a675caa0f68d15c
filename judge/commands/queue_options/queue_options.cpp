#include "judge/commands/queue_options/queue_options.h"

#include "judge/service/local_service.h"
#include "judge/service/queue/queue_service.h"

namespace judge::cli {
namespace {

const std::vector<Argument> kCredentialArguments{
    {"--creds", "A NATS credentials file. A password or token goes in the URL or the environment", "FILE"},
    {"--tls-ca", "The certificates to trust, if the system's do not vouch for the server", "FILE"},
    {"--tls-cert", "A client certificate, for a server that asks for one", "FILE"},
    {"--tls-key", "The private key of the client certificate", "FILE"}};

}  // namespace

std::vector<Argument> with_queue_arguments(std::vector<Argument> arguments, const Argument& queue) {
  arguments.push_back(queue);
  arguments.insert(arguments.end(), kCredentialArguments.begin(), kCredentialArguments.end());
  return arguments;
}

std::optional<queue::Address> queue_address(const ParsedArguments& arguments) {
  const std::optional<std::string> url = arguments.text("--queue");
  for (const char* name : {"--creds", "--tls-ca", "--tls-cert", "--tls-key", "--wait", "--worker-timeout"}) {
    if (!url && arguments.has(name)) throw UserError({name}, "this option needs --queue");
  }
  if (!url) return std::nullopt;
  if (arguments.has("--tls-key") && !arguments.has("--tls-cert"))
    throw UserError({"--tls-key"}, "it needs --tls-cert");
  if (!kHasQueue)
    throw UserError(
        {"--queue"},
        "this judge was built without nats.c; install libnats-dev 3.4 or later, and build it again");
  queue::Address address;
  if constexpr (kHasQueue) address = queue::parse_address(*url);
  address.credentials = arguments.text("--creds").value_or("");
  address.authority = arguments.text("--tls-ca").value_or("");
  address.certificate = arguments.text("--tls-cert").value_or("");
  address.key = arguments.text("--tls-key").value_or("");
  return address;
}

ServiceMaker service_for(const ParsedArguments& arguments, queue::Milliseconds wait) {
  const auto time = [&](const char* name, queue::Milliseconds fallback) {
    const std::optional<Duration> chosen =
        arguments.duration(name, std::chrono::seconds(1), std::chrono::hours(1000));
    return chosen ? std::chrono::duration_cast<queue::Milliseconds>(*chosen) : fallback;
  };
  [[maybe_unused]] const std::optional<queue::Address> address = queue_address(arguments);
  [[maybe_unused]] const queue::DispatchOptions options{
      time("--wait", wait), time("--worker-timeout", queue::DispatchOptions().worker_timeout)};
  return [=](Evaluator& evaluator,
             [[maybe_unused]] const std::function<std::string()>& store_id) -> std::unique_ptr<Service> {
    if constexpr (kHasQueue) {
      if (address) return queue::queue_service(evaluator, *address, store_id, options);
    }
    return std::make_unique<LocalService>(evaluator);
  };
}

}  // namespace judge::cli
