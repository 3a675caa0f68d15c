#pragma once

#include "judge/core/problem/problem.h"
#include "judge/core/toolchain/sources.h"

namespace judge {

// What is handed in for an output-only task.

constexpr Size kMaxOutputsSize = mib(256);  // together

// Tells which test a file is the output of, by its name.
class OutputNames {
 public:
  // The problem must outlive it.
  explicit OutputNames(const Problem& problem);
  // Null for none.
  [[nodiscard]] const PlannedTest* test_of(const fs::path& file) const;
  // "output_000.txt, output_001.txt and 8 more"
  [[nodiscard]] std::string expected() const;

 private:
  std::vector<const PlannedTest*> tests_;
  std::map<std::string, const PlannedTest*> by_stem_;  // null where several tests share one
};

// From a folder, a zip or a single file. Throws UserError, also if there is none, or two for one test.
Sources read_outputs(const LanguageTable& languages, const Problem& problem, const ProgramFile& given);

}  // namespace judge
