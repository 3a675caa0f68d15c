#pragma once

#include <map>
#include <string>
#include <vector>

#include "judge/core/support/files.h"

namespace judge {

// A view is the part of the file system that a sandbox can read, in the form that the launcher needs.
struct View {
  // The canonical paths that can be read. None of them lies inside another.
  std::vector<std::string> readable;
  // The symbolic links outside the readable paths that lead to them, each with its target.
  std::map<std::string, std::string> links;
};

// Returns a view of the `granted` paths without the `hidden` paths. A granted folder that contains a hidden
// path is replaced by its other contents. A granted path inside a hidden folder stays readable. Paths that do
// not exist are left out.
View make_view(const std::vector<fs::path>& granted, const std::vector<fs::path>& hidden);

}  // namespace judge
