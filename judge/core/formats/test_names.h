#pragma once

// Recognises inputs and answers by the file names that people and judges give them, and pairs them up.

#include "judge/core/toolchain/language.h"

namespace judge {

// Marks the name of a saved input that neither a validator nor a written description has checked.
constexpr const char* kUnverifiedPrefix = "unverified-";

// The result of sorting a list of paths into tests and leftover files.
struct TestFiles {
  // An input and its answer.
  struct Pair {
    // The test's name, which is unique among the pairs.
    std::string name;
    std::string input;
    std::string answer;
  };

  // The tests, sorted by name, with numbers in numerical order.
  std::vector<Pair> pairs;
  // The inputs for which no answer was found.
  Strings without_answer;
  // The answers for which no input was found.
  Strings without_input;
  // The inputs that seem to have an answer but are not paired, because they are compressed, have an unusual
  // extension, or could be paired in several ways.
  Strings ambiguous;
};

// Pairs the inputs and answers among these relative paths. A path that looks like neither is left out of the
// result.
TestFiles pair_test_files(const Strings& paths);

// Returns whether the name is a word for inputs or for answers, such as "in", "output" or "expected".
bool names_input_or_answer(std::string_view folder);

}  // namespace judge
