#include "judge/core/prepare/recipe_trial.h"

#include "judge/core/generate/generate.h"
#include "judge/core/generate/test_cases.h"
#include "judge/core/prepare/input_maker.h"

namespace judge {

std::vector<const AnswerCondition*> answer_conditions(const Problem& problem, const PlannedTest& plan) {
  std::vector<const AnswerCondition*> conditions;
  for (const auto* condition : {problem.promise.get(), std::get<GeneratedTest>(plan.source).answer.get()}) {
    if (condition != nullptr) conditions.push_back(condition);
  }
  return conditions;
}

Blob trial_answer(const PreparedProblem& prepared, const PlannedTest& plan, const Blob& input) {
  TestInput loaded = input_for(*prepared.source, input);
  if (plan.settings) loaded.settings = plan.settings.get();
  return prepared.programs.reference.value().output(loaded, plan.name);
}

RecipeTrial try_recipe(const PreparedProblem& prepared, const PlannedTest& plan,
                       const input::Recipe& recipe) {
  const input::Description& description = *prepared.source->input;
  RecipeTrial trial{
      generate(description, *std::get<GeneratedTest>(plan.source).narrowing, recipe.style, recipe.seed)};
  const auto validate = [&] {
    trial.objection = prepared.validation_error({.text = trial.input, .settings = plan.settings.get()});
  };
  validate();
  const std::vector<const AnswerCondition*> conditions = answer_conditions(*prepared.source, plan);
  if (trial.objection || conditions.empty() || !prepared.programs.reference) return trial;
  trial.answer = trial_answer(prepared, plan, trial.input);
  for (const AnswerCondition* condition : conditions) {
    if (condition->holds(*trial.answer)) continue;
    std::optional<std::string> shorter =
        without_iterations(description, trial.input, condition->allowed_lines(*trial.answer));
    if (!shorter) continue;
    trial.lost_most_cases |= 4 * shorter->size() < trial.input.size();
    trial.input = std::move(*shorter);
    validate();
    if (trial.objection) return trial;
    trial.answer = trial_answer(prepared, plan, trial.input);
  }
  for (const AnswerCondition* condition : conditions) {
    if (!condition->holds(*trial.answer)) trial.objection = "the answer breaks " + condition->quoted();
  }
  return trial;
}

}  // namespace judge
