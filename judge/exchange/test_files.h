#pragma once

// Tests as .in and .ans files.

#include "judge/core/evaluator/evaluator.h"

namespace judge {

struct GenOptions {
  fs::path folder;
  uint64_t seed = 0;            // zero gives the very tests that `run` uses
  std::optional<size_t> count;  // fresh tests, instead of the planned ones
  Strings test_patterns;        // as for `run`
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

// Why no test can be added to the problem; empty if one can.
std::optional<std::string> why_tests_cannot_be_saved(const Problem& problem);
// Throws UserError with that reason.
void require_room_for_tests(const Problem& problem);

// Adds an input to a folder, with its answer if `answer` is not null. Returns its file.
fs::path save_test(const fs::path& folder, const std::string& input, const std::string* answer);
// The same for a problem. The answer is left out where the problem's reference gives it, and a large input is
// saved as its recipe if it has one. Throws UserError if the test needs an answer, and `answer` is null.
fs::path save_test(const Problem& problem, const std::string& input, const std::string* answer,
                   const std::optional<input::Recipe>& recipe);

// What the user has to do so that the package's own tools keep a saved test; empty if nothing.
std::string advice_on_saved_test(const Problem& problem);

}  // namespace judge
