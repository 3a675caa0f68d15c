#pragma once

// Problems as the browser extension Competitive Companion sends them. Nothing in one is trusted.

#include "judge/core/problem/problem.h"

namespace judge {

constexpr Size kMaxPayloadSize = mib(4);

struct ReceivedProblem {
  std::string name;
  std::string group;  // the site, and mostly the contest
  std::string url;
  bool interactive = false;
  ProblemLimits limits;
  std::vector<std::pair<std::string, std::string>> samples;
  // Empty for the standard streams.
  std::string input_file;
  std::string output_file;
  Strings notices;
};

// Throws UserError.
ReceivedProblem parse_companion(std::string_view payload);

std::string problem_file_text(const ReceivedProblem& problem);

// The line that such a file starts with, which tells the problem from others.
std::string problem_file_mark(const ReceivedProblem& problem);

}  // namespace judge
