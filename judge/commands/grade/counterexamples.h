#pragma once

#include "judge/commands/grade/gradebook.h"

namespace judge {

bool can_find_counterexamples(const Problem& problem);
// Under which the store keeps what a search has found, or not found.
std::string counterexample_key(const Assignment& assignment, const std::string& sources_key);

// Its one test, if it has any, is a run on a small input that the submission gets wrong, with that input in
// full. The inputs come from fresh secret seeds, and none is a hidden test. Throws UserError or JudgeError.
Judgement search_counterexample(Evaluator& evaluator, const Assignment& assignment, const Solution& solution,
                                Store& store, const Requester& claim = {});

// Those runs by submission, for all that count and fail.
std::map<size_t, TestResult> find_counterexamples(Evaluator& evaluator, const Gradebook& gradebook,
                                                  Store& store, const Requester& claim = {});

}  // namespace judge
