#pragma once

#include "judge/grade/gradebook.h"

namespace judge {

// By submission, for those that count and fail: a run on a small input that it gets wrong, with that input in
// full. The inputs come from fresh secret seeds, and none is a hidden test. What is found, or not found, is
// kept in the store.
std::map<size_t, TestResult> find_counterexamples(Evaluator& evaluator, const Gradebook& gradebook,
                                                  Store& store);

}  // namespace judge
