#include "judge/grade/results.h"

#include "judge/support/places.h"

namespace judge {

void judge_here(Evaluator& evaluator, Results& results) {
  ToolchainKeys toolchains;
  for (std::set<const Language*> seen; const Submission& submission : results.intake().submissions) {
    const Language& language = *submission.language;
    try {
      if (seen.insert(&language).second) toolchains[language.id] = evaluator.builder.toolchain_keys(language);
    } catch (const MissingToolchain&) {
      // Judging says what to install.
    }
  }
  const std::vector<size_t> left = results.plan(evaluator, std::move(toolchains));
  const size_t width = left.size() >= evaluator.cores.count() ? 1 : SIZE_MAX;
  const std::string machine = host_name();
  // These threads only wait for the cores.
  ThreadPool(evaluator.cores.count()).for_each(left.size(), [&](size_t place) {
    evaluator.progress("judging", place, left.size());
    const size_t submission = left[place];
    std::optional<JudgeTask> task = results.task(submission);
    if (!task) return;
    Judgement judgement;
    try {
      judgement = judge_task(evaluator, results.assignment_of(submission).prepared(), std::move(*task),
                             machine, width);
    } catch (const std::runtime_error& error) {
      return results.give_up(submission, error.what());
    }
    results.accept(submission, std::move(judgement));
  });
}

}  // namespace judge
