#pragma once

#include "judge/commands/listen/companion.h"

namespace judge {

// The folder in which a received problem is stored.
struct ProblemFolder {
  fs::path path;
  // The source files that were copied from the user's templates.
  std::vector<fs::path> sources;
  // False if the folder already held this problem, in which case nothing was written.
  bool is_new = false;
};

// Creates ROOT_FOLDER/CONTEST/PROBLEM with a problem.yaml and a copy of each template. It never replaces a
// file or follows a symbolic link. Throws UserError or JudgeError.
ProblemFolder make_problem_folder(const fs::path& root_folder, const ReceivedProblem& problem,
                                  const std::vector<fs::path>& templates);

}  // namespace judge
