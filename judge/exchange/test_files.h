#pragma once

// Tests as .in and .ans files.

#include "judge/evaluator/evaluator.h"

namespace judge {

struct GenOptions {
  fs::path folder;
  uint64_t seed = 0;            // zero gives the very tests that `run` uses
  std::optional<size_t> count;  // fresh tests, instead of the planned ones
  Words test_patterns;          // as for `run`
};

struct WrittenPair {
  std::string test;
  fs::path input;
  fs::path answer;  // empty if there is no reference
};

// Writes a problem's tests. A file that is there already is replaced only if an earlier call wrote it and it
// has not changed since; otherwise nothing is written, and UserError is thrown.
std::vector<WrittenPair> write_test_files(Evaluator& evaluator, const Problem& problem,
                                          const GenOptions& options);

// Where a test is saved. Throws UserError for a package, whose tests the judge does not change.
fs::path folder_for_saved_tests(const Problem& problem);

// Adds an input to a folder, with its answer if `answer` is not null. Returns its file.
fs::path save_test(const fs::path& folder, const std::string& input, const std::string* answer);
// The same for a problem, where an input that is large and has a recipe is saved as that.
fs::path save_test(const Problem& problem, const std::string& input,
                   const std::optional<input::Recipe>& recipe);

}  // namespace judge
