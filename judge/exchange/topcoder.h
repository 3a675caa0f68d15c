#pragma once

// TopCoder statements, as they come out when a page is saved or copied as text.

#include "judge/core/problem/literals.h"
#include "judge/core/problem/problem.h"

namespace judge {

struct TopCoderExample {
  std::vector<Literal> arguments;
  Literal result;
  std::string commentary;
};

struct TopCoderProblem {
  std::string statement;
  std::vector<std::pair<std::string, std::string>> sections;  // "Notes" and "Constraints", each a list
  Signature signature;
  ProblemLimits limits;
  std::vector<TopCoderExample> examples;
  std::string credits;  // what stands before and after
};

// Throws UserError.
TopCoderProblem parse_topcoder(std::string_view bytes, const std::string& file);

// Writes the problem file, and returns its path. Throws UserError, also if that file exists.
fs::path import_topcoder(const fs::path& statement, const std::optional<std::string>& out);

}  // namespace judge
