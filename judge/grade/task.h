#pragma once

#include "judge/evaluator/evaluator.h"

namespace judge {

// A submission, and the tests that it is to be run on.
struct JudgeTask {
  Sources sources;
  std::vector<size_t> tests;  // in order
  Judgement judgement;        // what is known beforehand, with an entry and a key for each of `tests`
  bool stops_at_failure = false;
};

// Compiles and runs on up to `width` cores of this machine, which is called `worker`. The result has just the
// task's tests. Throws as Evaluator::judge() does.
Judgement judge_task(Evaluator& evaluator, const PreparedProblem& problem, JudgeTask task,
                     const std::string& worker, size_t width, const Events& events = {});

// MessagePack, as a part of the queue's protocol. Decoding throws JudgeError.
std::string encode(const JudgeTask& task);
JudgeTask decode_task(std::string_view bytes, const LanguageTable& languages);

}  // namespace judge
