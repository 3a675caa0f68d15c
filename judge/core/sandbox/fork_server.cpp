#include "judge/core/sandbox/fork_server.h"

#include <fcntl.h>

#include <cinttypes>
#include <cstdio>

#include "judge/core/support/interrupt.h"
#include "judge/core/support/units.h"

namespace judge {
namespace {

constexpr size_t kMaxCommandSize = size_t{1} << 16U;

SandboxProfile allowing_forks(SandboxProfile profile) {
  profile.may_fork = true;
  return profile;
}

// Replaces the file's contents, and resets its offset and flags. The server shares those with the judge, so
// the previous run may have changed them.
void replace_contents(const Fd& file, std::string_view bytes) {
  if (::fcntl(file.get(), F_SETFL, 0) != 0 || ::ftruncate(file.get(), 0) != 0 ||
      ::lseek(file.get(), 0, SEEK_SET) != 0 || !write_all(file.get(), bytes) ||
      ::lseek(file.get(), 0, SEEK_SET) != 0)
    throw_system_error("cannot hold the input in memory");
}

}  // namespace

ForkServer::ForkServer(const Isolation& isolation, const Workspace& workspace, SandboxProfile profile,
                       RunRequest request)
    : sandbox_(isolation, workspace, allowing_forks(std::move(profile))),
      request_(std::move(request)),
      input_(memory_file("input")),
      output_(memory_file("output")) {
  // The launcher must not time the server out, so run() enforces each run's time limit instead. The other
  // limits apply to the server and its fork together.
  request_.limits.cpu = request_.limits.wall = std::chrono::hours(24 * 365);
}

void ForkServer::start() {
  std::array<Fd, 2> ends = packet_sockets();
  sandbox_.start(request_, std::array{input_.get(), output_.get(), ends[1].get()}, {});
  control_ = std::move(ends[0]);
}

// Asks the server for one run. Returns its reply, "STATUS CPU_MICROSECONDS PEAK_KIB", or nullopt if no reply
// comes within the timeout.
std::optional<std::string> ForkServer::request_run(const std::vector<std::string>& arguments,
                                                   Duration timeout) {
  // The packet starts with a CPU limit in seconds, which stops the fork if its launcher has been killed.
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
  replace_contents(input_, input);
  replace_contents(output_, "");
  try {
    if (!control_) start();
  } catch (const LauncherLost&) {
    return std::nullopt;
  }
  sandbox_.prepare_scratch(files);
  const Stopwatch watch;
  const std::optional<std::string> reply = request_run(arguments, limits.cpu / 2);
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
  // The output is copied rather than mapped, because the next run reuses the file.
  check(::lseek(output_.get(), 0, SEEK_SET), "lseek");
  std::optional<std::string> output = read_up_to(output_.get(), limits.output.bytes + 1);
  if (!output || output->size() > limits.output.bytes) return std::nullopt;
  return RunOutcome{usage, std::move(*output)};
}

}  // namespace judge
