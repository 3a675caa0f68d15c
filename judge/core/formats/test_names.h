// Tells inputs and their answers by the names that people and judges give them.
#pragma once

#include "judge/core/toolchain/language.h"

namespace judge {

struct TestFiles {
  struct Pair {
    std::string name;  // different for each
    std::string input;
    std::string answer;
  };

  std::vector<Pair> pairs;  // with numbers in their names in numerical order
  Strings without_answer;   // inputs
  Strings without_input;    // answers
  Strings ambiguous;        // inputs with an answer, but compressed, of an odd type, or one of several
};

// For relative paths. Those that look like neither an input nor an answer are in no list.
TestFiles pair_test_files(const Strings& paths);

// Whether a folder's name says that its files are inputs, or answers.
bool holds_one_side(std::string_view folder);

}  // namespace judge
