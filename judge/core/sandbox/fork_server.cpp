#include "judge/core/sandbox/fork_server.h"

#include <fcntl.h>

#include <cinttypes>
#include <cstdio>

#include "judge/core/support/interrupt.h"
#include "judge/core/support/units.h"

namespace judge {
namespace {

constexpr size_t kMaxCommandSize = size_t{1} << 16U;

SandboxProfile with_forks(SandboxProfile role) {
  role.may_fork = true;
  return role;
}

// The server shares the file's offset and flags, which the last run may have changed.
void refill(const Fd& file, std::string_view bytes) {
  if (::fcntl(file.get(), F_SETFL, 0) != 0 || ::ftruncate(file.get(), 0) != 0 ||
      ::lseek(file.get(), 0, SEEK_SET) != 0 || !write_all(file.get(), bytes) ||
      ::lseek(file.get(), 0, SEEK_SET) != 0)
    throw_system_error("cannot hold the input in memory");
}

}  // namespace

ForkServer::ForkServer(const Isolation& isolation, const Workspace& workspace, SandboxProfile role,
                       RunRequest request)
    : sandbox_(isolation, workspace, with_forks(std::move(role))),
      request_(std::move(request)),
      input_(memory_file("input")),
      output_(memory_file("output")) {
  // Each run's time is kept here. The other limits hold for the server and its fork together.
  request_.limits.cpu = request_.limits.wall = std::chrono::hours(24 * 365);
}

void ForkServer::start() {
  std::array<Fd, 2> ends = packet_sockets();
  sandbox_.start(request_, std::array{input_.get(), output_.get(), ends[1].get()}, {});
  control_ = std::move(ends[0]);
}

std::optional<std::string> ForkServer::ask(const std::vector<std::string>& arguments, Duration timeout) {
  // The fork's own limit is for when nobody is left to stop it.
  std::string packet = std::to_string(std::chrono::ceil<std::chrono::seconds>(timeout).count() + 2);
  for (const std::string& argument : arguments) packet.append(1, '\0').append(argument);
  if (packet.size() > kMaxCommandSize ||
      ::send(control_.get(), packet.data(), packet.size(), MSG_NOSIGNAL) < 0)
    return std::nullopt;
  std::array<pollfd, 2> events{{{control_.get(), POLLIN, 0}, {sandbox_.descriptor(), POLLIN, 0}}};
  wait_unless_interrupted(events, timeout);
  std::array<char, 100> reply{};
  if (::recv(control_.get(), reply.data(), reply.size() - 1, MSG_DONTWAIT) <= 0) return std::nullopt;
  return reply.data();
}

std::optional<RunOutcome> ForkServer::run(const std::vector<std::string>& arguments, const Limits& limits,
                                          std::string_view input, const BlobSet& files) {
  refill(input_, input);
  refill(output_, "");
  try {
    if (!control_) start();
  } catch (const LauncherLost&) {
    return std::nullopt;
  }
  sandbox_.prepare_scratch(files);
  const Stopwatch watch;
  const std::optional<std::string> reply = ask(arguments, limits.cpu / 2);
  int status = 0;
  int64_t microseconds = 0;
  uint64_t peak_kib = 0;
  if (!reply ||
      std::sscanf(reply->c_str(), "%d %" SCNd64 " %" SCNu64, &status, &microseconds, &peak_kib) != 3) {
    sandbox_.abandon();
    control_.reset();
    return std::nullopt;
  }
  const Usage usage{.cpu = Duration(microseconds), .wall = watch.elapsed(), .memory = kib(peak_kib)};
  if (status != 0 || usage.cpu > limits.cpu / 2 || usage.memory * 2 > limits.memory) return std::nullopt;
  // Copied, because the file is used again.
  check(::lseek(output_.get(), 0, SEEK_SET), "lseek");
  std::optional<std::string> output = read_up_to(output_.get(), limits.output.bytes + 1);
  if (!output || output->size() > limits.output.bytes) return std::nullopt;
  return RunOutcome{usage, std::move(*output)};
}

}  // namespace judge
