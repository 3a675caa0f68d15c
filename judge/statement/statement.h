#pragma once

#include "judge/problem/problem.h"

namespace judge {

// What is handed out for a problem, whatever it is then printed as. The texts are Markdown with TeX math.
struct Statement {
  std::string limits;
  std::string opening;  // the story, the input, the output and the subtasks
  std::vector<WrittenTest> examples;
  std::string closing;  // notes that follow the examples
};

// The problem's own text, with what the judge knows about it in the right places.
Statement statement_of(const Problem& problem);

constexpr Size kLargestExample = kib(64);

// The examples that a statement shows. Those in files are read, unless they are too large to show.
std::vector<WrittenTest> examples_of(const Problem& problem);

}  // namespace judge
