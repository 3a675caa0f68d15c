#pragma once

#include "judge/grade/gradebook.h"
#include "judge/report/terminal.h"

namespace judge {

// The scores of a small class, the verdicts of each problem, and all that needs the teacher's eye.
std::string render_grades(const Gradebook& gradebook, const std::vector<Change>& changes,
                          const fs::path& folder, const Paint& paint);

}  // namespace judge
