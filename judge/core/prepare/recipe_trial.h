#pragma once

#include "judge/core/evaluator/prepared_problem.h"

namespace judge {

// One attempt at a generated test.
struct RecipeTrial {
  Blob input;
  // Why the input cannot be the test: a validator rejects it, or its answer breaks an `answer` condition.
  std::optional<std::string> objection;
  // Whether leaving out the cases that break a condition has cut the input to less than a quarter.
  bool lost_most_cases = false;
  // What the reference prints, if a condition made it necessary to run the reference.
  std::optional<Blob> answer;
};

// Generates an input for a generated test from this recipe instead of the planned one, and checks it. The
// cases that break a condition with `not` are left out, if others remain. Runs on the caller's core, and
// throws JudgeError if a program fails.
RecipeTrial try_recipe(const PreparedProblem& prepared, const PlannedTest& plan, const input::Recipe& recipe);

// Returns what the reference prints for an input that is being considered for the test.
Blob trial_answer(const PreparedProblem& prepared, const PlannedTest& plan, const Blob& input);

// Returns the conditions that the answer of a generated test has to meet: the problem's, and its entry's.
std::vector<const AnswerCondition*> answer_conditions(const Problem& problem, const PlannedTest& plan);

}  // namespace judge
