#pragma once

#include "judge/core/support/files.h"

namespace judge {

// Returns the canonical folder of the headers that the ICPC package at `root` shares with the rest of its
// contest. The problems of a contest often link to one copy of a header such as validation.h. The result is
// empty unless that copy is in a subfolder of the contest's folder, and such a link is then rejected like any
// other that leads out of the package.
fs::path shared_header_folder(const fs::path& root);

}  // namespace judge
