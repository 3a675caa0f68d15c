#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/core/support/files.h"

namespace judge {

// The part of the file system that a sandbox can read, spelled out for the launcher.
struct View {
  std::vector<std::string> readable;         // canonical, and none inside another
  std::map<std::string, std::string> links;  // symbolic links that lead to them from outside
};

// `granted` without `hidden`. A granted folder that holds a hidden one is replaced by its other contents. A
// grant inside a hidden folder stands. Paths that do not exist are left out.
View make_view(const std::vector<fs::path>& granted, const std::vector<fs::path>& hidden);

}  // namespace judge
