#pragma once

#include "judge/core/problem/problem.h"

namespace judge {

// Loads the problem or the samples that a source file belongs to, judging by the file's folder and name.
// docs/contestant/running.md lists the places that are searched. Returns nullopt if nothing is found. Throws
// UserError.
std::optional<Problem> load_problem_beside(const fs::path& source, const LanguageTable& languages);

}  // namespace judge
