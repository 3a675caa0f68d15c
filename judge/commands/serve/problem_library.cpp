#include "judge/commands/serve/problem_library.h"

#include "judge/service/store/class_seed.h"

namespace judge::serve {

ProblemLibrary::ProblemLibrary(Evaluator& evaluator, Store& store, const contest::ContestPackage& package,
                               const ServeOptions& options) {
  for (contest::ProblemEntry entry : package.problems) {
    Problem problem = contest::load_entry(entry);
    if (problem.is_game() && !package.lists_problems) continue;
    // A game that was skipped must not leave a gap in the labels.
    if (!package.lists_problems) entry.label = package.problems[problems_.size()].label;
    if (options.wants_new_tests)
      problem = with_new_tests(std::move(problem), store, options.evaluator.notify);
    problems_.push_back(serve_problem(evaluator, store, entry, std::move(problem)));
    for (const std::string& warning : problems_.back()->warnings)
      options.evaluator.notify(entry.id + ": " + warning);
  }
  if (problems_.empty())
    throw UserError({options.folder},
                    "it has no problem that can be served; games are played with 'judge match'");
}

ProblemPointer ProblemLibrary::at(size_t index) const {
  const std::scoped_lock lock(mutex_);
  return problems_.at(index);
}

std::vector<ProblemPointer> ProblemLibrary::all() const {
  const std::scoped_lock lock(mutex_);
  return problems_;
}

Strings ProblemLibrary::ids() const {
  Strings ids;
  for (const ProblemPointer& problem : all()) ids.push_back(problem->entry.id);
  return ids;
}

void ProblemLibrary::replace(size_t index, ProblemPointer problem) {
  const std::scoped_lock lock(mutex_);
  problems_.at(index).swap(problem);
}

}  // namespace judge::serve
