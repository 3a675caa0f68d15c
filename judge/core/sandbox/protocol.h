#pragma once

// What the judge and a launcher say to each other, one message per packet of a SOCK_SEQPACKET pair:
//
//   judge                                    launcher
//   (starts it)                              makes the namespaces, if its argument says so
//                                        <-  Reply
//   Setup                                ->
//                                        <-  Reply, with a descriptor of the scratch folder
//   Request, with stdin and the output   ->
//                                        <-  Reply                  (these two any number of times)
//
// A request may bring a third descriptor, which makes the program a fork server: it gets that as its
// descriptor 4, and adopts the orphans of its children. Or, if the request says so, it is a file for a copy
// of the diagnostics.
//
// While a program runs, the judge may send an Order. When the judge's end closes, for whatever reason, the
// launcher kills what is running and exits.

#include <sys/socket.h>

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "judge/core/sandbox/limits.h"
#include "judge/core/support/error.h"
#include "judge/core/support/fd.h"

namespace judge {

enum class Tier { namespaces, landlock, none };

// The launcher's argument in the first of these.
constexpr std::string_view kInNamespaces = "namespaces";

// Where a program's standard output and standard error go.
enum class Streams {
  separate,       // stdout is the output, stderr the diagnostics
  merged,         // both are the output
  output_on_fd3,  // both are diagnostics, and the output is descriptor 3
};

enum class LauncherCommand : char {
  stop,
  stop_when_waiting_for_input,
  stop_when_idle,  // once it has neither run nor waited for a core for kMaxIdleTime
  allow_idling,    // takes that back
};

constexpr std::chrono::seconds kMaxIdleTime(2);

// The user and group that a judge started as root runs programs as.
constexpr uid_t kUnprivilegedId = 65534;

// Stands for the id of the running process in Setup::signal_filter.
constexpr uint32_t kOwnPidPlaceholder = 0x7ab1'c0de;

// Diagnostics keep this much of their start and this much of their end, which holds testlib's longest
// message.
constexpr size_t kKeptDiagnosticsSize = size_t{40} << 10U;

constexpr Size kMaxDiagnosticsCopySize = mib(16);

struct LauncherSetup {
  Tier tier = Tier::none;
  int landlock_abi = 0;
  bool may_fork = false;
  std::vector<std::string> readable;         // canonical, and none inside another
  std::map<std::string, std::string> links;  // symbolic links on the way to them
  std::string scratch;
  Size scratch_size;
  // The seccomp program for the launcher and all its children. The result TRACE hands a call to the
  // supervisor; where there can be none, the call fails with the error that comes with it, or for zero is
  // allowed.
  std::string filter;
  std::string signal_filter;  // seccomp program added to each run; empty if not needed
  uint64_t key = 0;           // lets the launcher's own system calls through `filter`

  static void fields(auto& self, auto&& archive) {
    archive(self.tier, self.landlock_abi, self.may_fork, self.readable, self.links, self.scratch,
            self.scratch_size, self.filter, self.signal_filter, self.key);
  }
};

constexpr int kFirstFifo = 5;

struct RunRequest {
  // The first is the program's absolute path. With none, the run is set up and exits at once.
  std::vector<std::string> arguments;
  std::vector<std::string> environment;
  Limits limits;
  Streams streams = Streams::separate;
  bool copies_diagnostics = false;
  // FIFOs of the scratch folder that it gets open, from descriptor kFirstFifo on: one to write, one to read,
  // and so on. Each is named by its descriptor.
  int fifos = 0;
  bool may_write_files = true;  // in the scratch folder; the judge sees to this, so it is not sent

  static void fields(auto& self, auto&& archive) {
    archive(self.arguments, self.environment, self.limits, self.streams, self.copies_diagnostics, self.fifos);
  }
};

struct LauncherReply {
  std::string failure;  // empty unless the launcher could not do what was asked
  Usage usage;
  std::string diagnostics;

  static void fields(auto& self, auto&& archive) { archive(self.failure, self.usage, self.diagnostics); }
};

class LauncherLost : public JudgeError {
 public:
  LauncherLost() : JudgeError("the sandbox's launcher keeps dying") {}
};

// One end of the socket pair.
class Channel {
 public:
  // sendmsg or recvmsg. The launcher supplies ones that pass its own filter.
  using Transfer = long (*)(int socket, msghdr* message, int flags);
  struct Packet {
    std::string bytes;
    std::vector<Fd> descriptors;
  };

  Channel(Fd socket, Transfer sender, Transfer receiver)
      : socket_(std::move(socket)), send_(sender), receive_(receiver) {}

  // False if the other end is gone.
  bool send(std::string_view bytes, std::span<const int> descriptors = {});
  // Empty if the other end is gone.
  std::optional<Packet> receive();

  [[nodiscard]] int descriptor() const { return socket_.get(); }
  void close() { socket_.reset(); }

 private:
  Fd socket_;
  Transfer send_;
  Transfer receive_;
};

}  // namespace judge
