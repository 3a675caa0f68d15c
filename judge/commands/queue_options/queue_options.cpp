#include "judge/commands/queue_options/queue_options.h"

#include "judge/service/local_service.h"
#include "judge/service/queue/queue_service.h"

namespace judge::cli {
namespace {

const std::vector<Argument> kAccess{
    {"--creds", "A NATS credentials file. A password or token goes in the URL or the environment", "FILE"},
    {"--tls-ca", "The certificates to trust, if the system's do not vouch for the server", "FILE"},
    {"--tls-cert", "A client certificate, for a server that asks for one", "FILE"},
    {"--tls-key", "Its private key", "FILE"}};

}  // namespace

std::vector<Argument> with_queue_arguments(std::vector<Argument> own, const Argument& queue) {
  own.push_back(queue);
  own.insert(own.end(), kAccess.begin(), kAccess.end());
  return own;
}

std::optional<queue::Address> queue_address(const ParsedArguments& given) {
  const std::optional<std::string> url = given.text("--queue");
  for (const char* name : {"--creds", "--tls-ca", "--tls-cert", "--tls-key", "--wait", "--worker-timeout"}) {
    if (!url && given.has(name)) throw UserError({name}, "this is only of use with --queue");
  }
  if (!url) return std::nullopt;
  if (given.has("--tls-key") && !given.has("--tls-cert"))
    throw UserError({"--tls-key"}, "it needs --tls-cert");
  if (!kHasQueue)
    throw UserError(
        {"--queue"},
        "this judge was built without nats.c; install libnats-dev 3.4 or later, and build it again");
  queue::Address address;
  if constexpr (kHasQueue) address = queue::parse_address(*url);
  address.credentials = given.text("--creds").value_or("");
  address.authority = given.text("--tls-ca").value_or("");
  address.certificate = given.text("--tls-cert").value_or("");
  address.key = given.text("--tls-key").value_or("");
  return address;
}

ServiceMaker service_for(const ParsedArguments& given, queue::Milliseconds wait) {
  const auto time = [&](const char* name, queue::Milliseconds usual) {
    const std::optional<Duration> chosen =
        given.duration(name, std::chrono::seconds(1), std::chrono::hours(1000));
    return chosen ? std::chrono::duration_cast<queue::Milliseconds>(*chosen) : usual;
  };
  [[maybe_unused]] const std::optional<queue::Address> address = queue_address(given);
  [[maybe_unused]] const queue::DispatchOptions options{
      time("--wait", wait), time("--worker-timeout", queue::DispatchOptions().worker_timeout)};
  return [=](Evaluator& evaluator,
             [[maybe_unused]] const std::function<std::string()>& channel) -> std::unique_ptr<Service> {
    if constexpr (kHasQueue) {
      if (address) return queue::queue_service(evaluator, *address, channel, options);
    }
    return std::make_unique<LocalService>(evaluator);
  };
}

}  // namespace judge::cli
