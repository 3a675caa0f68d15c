#pragma once

// Parses the problems that the browser extension Competitive Companion sends. The payload is untrusted input.

#include "judge/core/problem/problem.h"

namespace judge {

constexpr Size kMaxPayloadSize = mib(4);

// A problem that the extension has read from a contest site's page.
struct ReceivedProblem {
  std::string name;
  // The name of the site, usually followed by the name of the contest.
  std::string group;
  std::string url;
  bool interactive = false;
  ProblemLimits limits;
  // The input and the expected output of each sample.
  std::vector<std::pair<std::string, std::string>> samples;
  // The files that a solution reads and writes. An empty name means the standard stream.
  std::string input_file;
  std::string output_file;
  Strings notices;
};

// Throws UserError if the payload is not a valid problem.
ReceivedProblem parse_companion(std::string_view payload);

// Returns the text of a problem.yaml for the problem. Throws UserError if the samples are too large.
std::string problem_file_text(const ReceivedProblem& problem);

// Returns the comment line that problem_file_text() starts with. The line identifies the problem, so that a
// problem that is sent twice is recognised.
std::string problem_file_mark(const ReceivedProblem& problem);

}  // namespace judge
