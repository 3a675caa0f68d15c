#pragma once

#include "judge/commands/run/typed_input.h"
#include "judge/core/prepare/prepare.h"
#include "judge/job_handle.h"

namespace judge {

// What `judge run` judges, and the callbacks through which it reports progress.
struct RunOptions {
  std::vector<ProgramFile> solutions;
  // Whether to run every test, even after a failure.
  bool all = false;
  bool sanitize = false;
  bool keeps_diagnostics = false;
  // Maps a solution's name to a test that is run before its other tests. --watch uses this to retry the last
  // failure first.
  std::map<std::string, std::string> first_tests;

  // An input to run on instead of the problem's tests.
  std::optional<PlannedTest> only_input;
  // If this is set, `only_input` is typed while the solution runs, and the output is passed to this callback.
  Terminal terminal;

  // Called with the files of each solution before it is built.
  std::function<void(const Sources&)> on_sources = [](const Sources&) {};
  // These callbacks are called for each solution in turn. For a solution that cannot be run, only `on_result`
  // is called.
  Events events;
  std::function<void(const Judgement&)> on_result = [](const Judgement&) {};
};

// Judges the solutions on a problem's tests, and also runs them on the problem's inputs that have no answer.
// If one of the problem's programs fails, every solution gets the verdict JE. Throws UserError.
std::vector<Judgement> run_solutions(Evaluator& evaluator, Problem problem, PrepareOptions preparation,
                                     const RunOptions& options);

}  // namespace judge
