#pragma once

#include <memory>

#include "judge/sandbox/protocol.h"

namespace judge {

// A running launcher. Destroying this ends it and whatever it is running. Talking to one that has died
// throws LauncherLost.
class LauncherProcess {
 public:
  LauncherProcess();
  LauncherProcess(const LauncherProcess&) = delete;
  LauncherProcess& operator=(const LauncherProcess&) = delete;
  ~LauncherProcess();

  void send(std::string_view message, std::span<const int> descriptors = {});
  // Throws Interrupted on Ctrl-C. A launcher that stays silent for `patience` counts as lost.
  Channel::Packet receive(Duration patience);
  [[nodiscard]] int descriptor() const { return channel_.descriptor(); }

 private:
  struct Child;

  explicit LauncherProcess(std::array<Fd, 2> sockets);

  Channel channel_;
  std::unique_ptr<Child> child_;
};

}  // namespace judge
