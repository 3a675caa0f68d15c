#pragma once

#include "judge/core/problem/problem.h"

namespace judge {

// The problem or the samples that a source file belongs to, going by where it is and what it is called. Empty
// if there are none. Throws UserError.
std::optional<Problem> load_problem_beside(const fs::path& source, const LanguageTable& languages);

}  // namespace judge
