#pragma once

#include <memory>

#include "judge/core/sandbox/cgroup.h"
#include "judge/core/sandbox/protocol.h"

namespace judge {

// The time that a launcher may take to reply, not counting the time of a run.
constexpr Duration kLauncherTimeout = std::chrono::seconds(60);

// The judge's handle to a running launcher (see launcher/main.cpp). Destroying the handle ends the launcher
// and any program that it is running. send() and receive() throw LauncherLost if the launcher has died.
class LauncherProcess : boost::noncopyable {
 public:
  // Starts a launcher. `cgroup_parent` is the folder in which to create its cgroup, or empty for no cgroup.
  // Throws JudgeError if the launcher does not become ready.
  LauncherProcess(Tier tier, const fs::path& cgroup_parent);
  ~LauncherProcess();

  void send(std::string_view message, std::span<const int> descriptors = {});
  // Waits for the launcher's next packet. Throws LauncherLost if none comes within `timeout`, and Interrupted
  // on a stop request.
  Channel::Packet receive(Duration timeout);
  [[nodiscard]] int descriptor() const { return channel_.descriptor(); }
  // Returns the launcher's cgroup, or null if it has none.
  [[nodiscard]] Cgroup* cgroup() const { return cgroup_.get(); }

 private:
  struct Child;

  LauncherProcess(Tier tier, const fs::path& cgroup_parent, std::array<Fd, 2> sockets);

  std::unique_ptr<Cgroup> cgroup_;
  Channel channel_;
  std::unique_ptr<Child> child_;
};

}  // namespace judge
