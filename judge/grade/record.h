#pragma once

#include "judge/evaluator/results.h"
#include "judge/support/files.h"

namespace judge {

struct RecordedTest {
  std::string key;     // of all that its result depends on, but for the submission
  std::string worker;  // that timed it
  TestResult result;
};

// What judging a submission found. It has no score, so that a change of points needs no run.
struct Record {
  std::string sources_key;
  std::string toolchain_key;
  std::string worker;  // that compiled it last
  std::string language;
  FileSet listing;  // the sources, to show
  bool looks_like_class = false;
  bool as_class = false;
  std::optional<std::string> compile_error;
  bool compiler_was_stopped = false;  // so the error may be due to the machine
  std::vector<std::string> notes;
  std::vector<RecordedTest> tests;
};

}  // namespace judge
