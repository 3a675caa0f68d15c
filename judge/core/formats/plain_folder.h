#pragma once

#include "judge/core/formats/package_files.h"

namespace judge {

// Returns whether the folder has test files directly in it, or in a subfolder with a name such as tests or
// input.
bool holds_plain_tests(const fs::path& folder);

// Makes a problem of all the inputs in and below a folder, with their answers. Throws UserError.
Problem load_plain_folder(PackageFiles& files);

// Turns the folder's inputs that have no answer into tests. That is for a problem that has been given an
// interactor, which needs no answers.
void judge_unanswered_inputs(Problem& problem);

}  // namespace judge
