#pragma once

// Writes a problem's tests as .in and .ans files for `judge gen`, and saves new tests for --save.

#include "judge/core/evaluator/evaluator.h"

namespace judge {

// The options of `judge gen`.
struct GenOptions {
  fs::path folder;
  // A seed that varies the generated tests. Zero gives exactly the tests that `judge run` uses.
  uint64_t seed = 0;
  // If this is set, that many fresh tests are generated instead of the problem's planned tests.
  std::optional<size_t> count;
  // The patterns of --test, which select tests as they do for `judge run`. An empty list selects all.
  Strings test_patterns;
};

// The files that were written for one test.
struct WrittenPair {
  std::string test;
  fs::path input;
  // The answer's file. The path is empty if there is only a description of the input, and no reference.
  fs::path answer;
};

// Writes a problem's tests. An existing file is replaced only if an earlier call wrote it and it has not
// changed since. Otherwise this throws UserError and writes nothing.
std::vector<WrittenPair> write_test_files(Evaluator& evaluator, const Problem& problem,
                                          const GenOptions& options);

// Returns the reason why no test can be added to the problem, or nullopt if tests can be added.
std::optional<std::string> why_tests_cannot_be_saved(const Problem& problem);
// Throws UserError if why_tests_cannot_be_saved() gives a reason.
void require_tests_can_be_saved(const Problem& problem);

// Adds an input to a folder, with its answer unless `answer` is null. Returns the input's path.
fs::path save_test(const fs::path& folder, const std::string& input, const std::string* answer);
// Adds a test to a problem, and returns the path of its file. In a problem file that has a reference, the
// answer is not saved, and a large input is saved as its recipe if it has one. Throws UserError if the test
// needs an answer and `answer` is null.
fs::path save_test(const Problem& problem, const std::string& input, const std::string* answer,
                   const std::optional<input::Recipe>& recipe);
// Saves an input that neither a validator nor a written description has checked, under a name that says so.
// It becomes a test only if the problem has nothing but samples. Otherwise it goes to a folder that is not
// read, so that it grades nobody until a person has moved it. `top` is used in place of the problem's folder
// if it has none.
fs::path save_unverified_test(const Problem& problem, const std::string& input, const std::string* answer,
                              const fs::path& top = {});

// Returns what the user has to do so that the package's own tools keep a saved test, or an empty string if
// there is nothing to do.
std::string advice_on_saved_test(const Problem& problem);

}  // namespace judge
