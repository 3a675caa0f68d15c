#pragma once

#include "judge/core/support/files.h"

namespace judge {

// The problems of a contest often share a header such as validation.h, through links to one copy. Returns the
// canonical folder of that copy, if it is a folder of the contest that holds the problem at `root`. Otherwise
// it is empty, and such a link is refused like any other that leads out of the package.
fs::path shared_header_folder(const fs::path& root);

}  // namespace judge
