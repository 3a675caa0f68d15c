#pragma once

#include "judge/commands/run/typed_input.h"
#include "judge/core/prepare/prepare.h"
#include "judge/job_handle.h"

namespace judge {

struct RunOptions {
  std::vector<ProgramFile> solutions;
  bool all = false;
  bool sanitize = false;
  bool keeps_diagnostics = false;
  std::map<std::string, std::string> first_tests;  // by solution, one to run before the others

  std::optional<PlannedTest> only_input;  // in place of the problem's
  Terminal terminal;                      // if set, that input is typed

  // The files that a solution is made of, before it is built.
  std::function<void(const Sources&)> on_sources = [](const Sources&) {};
  // For each solution in order. Only `on_result` is called for one that cannot be run.
  Events events;
  std::function<void(const Judgement&)> on_result = [](const Judgement&) {};
};

// Judges solutions on a problem's tests, and runs them on its unanswered inputs. A fault of the problem's own
// programs gives each the verdict JE. Throws UserError.
std::vector<Judgement> run_solutions(Evaluator& evaluator, Problem problem, PrepareOptions preparation,
                                     const RunOptions& options);

}  // namespace judge
