#pragma once

// Imports TopCoder problems from their statements, as they come out when a page is saved or copied as text.

#include "judge/core/problem/literals.h"
#include "judge/core/problem/problem.h"

namespace judge {

// One example of a statement: the method's arguments, its expected result, and the explanation below them.
struct TopCoderExample {
  std::vector<Literal> arguments;
  Literal result;
  std::string commentary;
};

// The parts of a parsed TopCoder statement.
struct TopCoderProblem {
  std::string statement;
  // The sections "Notes" and "Constraints", each as its heading and a Markdown list.
  std::vector<std::pair<std::string, std::string>> sections;
  Signature signature;
  ProblemLimits limits;
  std::vector<TopCoderExample> examples;
  // The text before and after the problem, such as its authors and the copyright notice.
  std::string credits;
};

// Parses a statement. `file` is the name to show in errors. Throws UserError.
TopCoderProblem parse_topcoder(std::string_view bytes, const std::string& file);

// Converts a statement to a problem file, and returns that file's path. `out` is a YAML file or a folder, and
// defaults to a folder named after the class. Throws UserError if the statement is malformed or the file
// exists.
fs::path import_topcoder(const fs::path& statement, const std::optional<std::string>& out);

}  // namespace judge
