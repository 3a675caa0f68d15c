#pragma once

#include "judge/core/problem/problem.h"

namespace judge {

// Loads the problem or the samples that a source file belongs to, judging by the file's folder and name.
// docs/contestant/running.md lists the places that are searched. Returns nullopt if nothing is found. Throws
// UserError.
std::optional<Problem> load_problem_beside(const fs::path& source, const LanguageTable& languages);

// Finds the program with this role beside a source: a file ROLE.EXT in a known language, in any letter case.
// `role` is "brute" (also called naive or slow), "gen" (generator), "check" (checker) or "interactor". For
// a.cpp, the names a_ROLE, a-ROLE and a.ROLE come first. The source itself is never returned. Throws
// UserError if several files fit equally well.
std::optional<fs::path> program_beside(const fs::path& source, std::string_view role,
                                       const LanguageTable& languages);

}  // namespace judge
