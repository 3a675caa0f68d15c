#pragma once

#include <memory>

#include "judge/core/sandbox/cgroup.h"
#include "judge/core/sandbox/protocol.h"

namespace judge {

// How long a launcher may take over anything but a run.
constexpr Duration kLauncherTimeout = std::chrono::seconds(60);

// A running launcher. Destroying this ends it and whatever it is running. Talking to one that has died
// throws LauncherLost.
class LauncherProcess : boost::noncopyable {
 public:
  // `cgroups` is where to make a cgroup for it, or empty. Throws JudgeError if it does not get ready.
  LauncherProcess(Tier tier, const fs::path& cgroups);
  ~LauncherProcess();

  void send(std::string_view message, std::span<const int> descriptors = {});
  // Throws Interrupted. A launcher that stays silent for `timeout` counts as lost.
  Channel::Packet receive(Duration timeout);
  [[nodiscard]] int descriptor() const { return channel_.descriptor(); }
  // Null if it has none.
  [[nodiscard]] Cgroup* cgroup() const { return cgroup_.get(); }

 private:
  struct Child;

  LauncherProcess(Tier tier, const fs::path& cgroups, std::array<Fd, 2> sockets);

  std::unique_ptr<Cgroup> cgroup_;
  Channel channel_;
  std::unique_ptr<Child> child_;
};

}  // namespace judge
