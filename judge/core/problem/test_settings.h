#pragma once

#include <optional>

#include "judge/core/toolchain/language.h"

namespace judge {

// A built-in way to compare an output with the answer.
struct Comparison {
  enum class Mode {
    tokens,  // the same words, however they are spaced
    lines,   // the same words on the same lines
    spaced,  // the same words, with the same whitespace around them
    text,    // the same bytes, but for CRLF and a missing last newline
    exact,   // the same bytes
  };

  Mode mode = Mode::tokens;
  // For words that are numbers. Meeting any will do.
  std::optional<double> tolerance;  // absolute or relative
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;
  bool ignore_case = false;  // in words
};

// A test's points, where tests have their own.
struct TestPoints {
  // What becomes of a score that the checker gives.
  enum class Scores {
    ignored,
    capped,     // it may not pass `accepted`
    percent,    // of `accepted`
    free,       // it may be any number
    required,   // the same, and there has to be one
    factor,     // of `accepted`, without a bound
    refused,    // there must be none
    threshold,  // it gives full credit if it is at most `accepted`, and else none
    measured,   // the same, but the test is also in a group with a higher threshold, which needs the score
  };

  double accepted = 0;
  double rejected = 0;
  Scores scores = Scores::ignored;
};

// What a test takes from a contestant, in a task that has both programs and handed-in outputs.
enum class SubmissionKind { task_default, program, output, output_or_program };

// What a package can set for each test.
struct TestSettings {
  std::optional<Comparison> comparison;  // in place of the problem's
  Strings checker_arguments;
  Strings validator_arguments;
  std::map<std::string, Strings>
      arguments_by_validator;     // by its path, or its name with or without the extension
  Strings validator_environment;  // as NAME=VALUE
  Strings solution_arguments;
  std::map<std::string, fs::path> files;  // for the working folder of the solution and the validators
  // In place of the standard streams, unless empty.
  std::string input_file;
  std::string output_file;
  bool may_write_files = true;  // in the working folder of the solution
  std::optional<TestPoints> points;
  std::string output_name;  // what its output is called, if that can be handed in as a file
  SubmissionKind submission_kind = SubmissionKind::task_default;
};

}  // namespace judge
