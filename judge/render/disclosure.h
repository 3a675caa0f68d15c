#pragma once

#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// Returns the parts of a result that the submitter may see. The result may cover all of the problem's tests
// or only some. Tests are renamed to "Example 1", "Test 1" and so on. A hidden test keeps only its verdict,
// its credit and a rounded time, because a program could leak the input through any other field. The messages
// of judge errors are removed too.
Judgement disclosed(const Problem& problem, Judgement result);

// Removes what the submitter may not see from a result on an example, or on another input that is not secret.
// Even for such an input, the interactor's input and the checker's data stay hidden.
void disclose_example(const Problem& problem, TestResult& test, const ExampleDisplay* display = nullptr);

}  // namespace judge
