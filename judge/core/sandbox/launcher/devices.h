#pragma once

#include <vector>

namespace judge::launcher {

// Returns the devices that sandboxed programs may open. Mapping /dev/zero gives shared memory, which only the
// Supervisor can count, so that device is available only when there is a supervisor.
inline std::vector<const char*> allowed_devices(bool supervised) {
  std::vector<const char*> paths{"/dev/null", "/dev/random", "/dev/urandom"};
  if (supervised) paths.push_back("/dev/zero");
  return paths;
}

}  // namespace judge::launcher
