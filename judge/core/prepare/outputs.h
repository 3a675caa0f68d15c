#pragma once

// This file reads a submission that consists of output files, as for an output-only task.

#include "judge/core/problem/problem.h"
#include "judge/core/toolchain/sources.h"

namespace judge {

// The maximum total size of the output files in one submission.
constexpr Size kMaxOutputsSize = mib(256);

// Matches the names of submitted output files to the problem's tests.
class OutputNames {
 public:
  // The problem must outlive this object.
  explicit OutputNames(const Problem& problem);
  // Returns the test that the file is the output of, or null if its name matches no test or several.
  [[nodiscard]] const PlannedTest* test_of(const fs::path& file) const;
  // Returns the expected file names for a message, such as "output_000.txt, output_001.txt and 8 more".
  [[nodiscard]] std::string expected() const;

 private:
  std::vector<const PlannedTest*> tests_;
  // The tests by lower-case file name without the extension. The value is null if several tests share the
  // name.
  std::map<std::string, const PlannedTest*> by_stem_;
};

// Reads the output files from a folder, a zip or a single file. Throws UserError if they cannot be read, if
// no file matches a test, or if two files match the same test.
Sources read_outputs(const LanguageTable& languages, const Problem& problem, const ProgramFile& submission);

}  // namespace judge
