#pragma once

#include "judge/commands/listen/companion.h"

namespace judge {

struct ProblemFolder {
  fs::path path;
  std::vector<fs::path> sources;  // from the templates
  bool is_new = false;            // otherwise it has this problem already, and is left as it is
};

// Makes TOP/CONTEST/PROBLEM. It replaces no file and follows no link. Throws UserError or JudgeError.
ProblemFolder make_problem_folder(const fs::path& top, const ReceivedProblem& problem,
                                  const std::vector<fs::path>& templates);

}  // namespace judge
