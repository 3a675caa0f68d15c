#pragma once

#include <vector>

namespace judge::launcher {

// Mapping /dev/zero gives shared memory, which only a supervisor can count.
inline std::vector<const char*> devices(bool supervised) {
  std::vector<const char*> all{"/dev/null", "/dev/random", "/dev/urandom"};
  if (supervised) all.push_back("/dev/zero");
  return all;
}

}  // namespace judge::launcher
