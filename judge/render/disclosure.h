#pragma once

#include "judge/core/problem/problem.h"
#include "judge/judgement.h"

namespace judge {

// A result as the one who submitted it may see it, from a run of all of the problem's tests or some. Of a
// test that is no example it keeps the verdict and a rounded time, under a number in place of its name; a
// program could put a hidden input in anything else. It keeps no message of the judge's own faults.
Judgement disclosed(const Problem& problem, Judgement result);

// The same for a run on an example, or on another input that is no secret. Even of those, an interactor's
// input and a checker's data are left out.
void disclose_example(const Problem& problem, TestResult& test, const ExampleDisplay* display = nullptr);

}  // namespace judge
