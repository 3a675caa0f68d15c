#include "judge/evaluator/kit.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/support/parallel.h"

namespace judge {

namespace {

using Job = ProblemProgram::Job;

struct Candidate {
  std::optional<ProblemProgram> program;
  std::string skipped;
  std::string broken;
};

// A package is judged without those of its validators that cannot be had.
void build_validator(Engine& engine, const Problem& problem, const ProgramFile& file, Candidate& candidate) {
  try {
    candidate.program.emplace(engine, problem, file, Job::validator);
  } catch (const UserError& error) {
    if (!problem.trusts_its_tests()) throw;
    candidate.skipped = fmt::format("the validator {} is skipped: {}", file.path.filename().native(),
                                    without_path(error, file));
  } catch (const JudgeError& error) {
    if (!problem.trusts_its_tests()) throw;
    candidate.broken = error.what();
  }
}

}  // namespace

void Kit::build(Purpose purpose, const std::vector<std::function<void()>>& alongside) {
  std::vector<std::function<void()>> tasks;
  const auto add = [&](std::optional<ProblemProgram>& program, const std::optional<ProgramFile>& file,
                       Job job) {
    if (file)
      tasks.emplace_back([this, &program, file, job] { program.emplace(engine, problem, *file, job); });
  };
  const bool trusting = purpose == Purpose::grading && problem.trusts_its_tests();
  const bool all_answered =
      std::all_of(problem.tests.begin(), problem.tests.end(), std::mem_fn(&PlannedTest::states_answer));
  std::vector<std::optional<ProblemProgram>> built_checkers(
      purpose == Purpose::match ? 0 : problem.checkers.size());
  std::vector<Candidate> candidates(trusting ? 0 : problem.validators.size());
  if (purpose == Purpose::match || purpose == Purpose::audit) add(referee, problem.referee, Job::referee);
  if (purpose != Purpose::match && !(trusting && all_answered))
    add(reference, problem.reference, Job::reference);
  for (size_t i = 0; i < built_checkers.size(); ++i)
    add(built_checkers[i], problem.checkers[i], Job::checker);
  if (purpose != Purpose::match) add(interactor, problem.interactor, Job::interactor);
  if (purpose == Purpose::stress && !problem.interactor) add(brute, problem.brute, Job::brute_force);
  for (size_t i = 0; i < candidates.size(); ++i)
    tasks.emplace_back([&, i] { build_validator(engine, problem, problem.validators[i], candidates[i]); });
  for (const PlannedTest& test : problem.tests) {
    const auto* scripted = std::get_if<ScriptedTest>(&test.source);
    if (scripted == nullptr || generators.contains(scripted->generator.path)) continue;
    add(generators[scripted->generator.path], scripted->generator, Job::generator);
  }
  tasks.insert(tasks.end(), alongside.begin(), alongside.end());
  parallel_for(engine.jobs(), tasks.size(), [&](size_t /*worker*/, size_t index) {
    engine.progress("compiling", index, tasks.size());
    tasks[index]();
  });
  for (std::optional<ProblemProgram>& checker : built_checkers) checkers.push_back(std::move(*checker));
  for (Candidate& candidate : candidates) {
    if (candidate.program) validators.push_back(std::move(*candidate.program));
    if (!candidate.skipped.empty()) skipped.push_back(candidate.skipped);
    if (!candidate.broken.empty()) broken.push_back(candidate.broken);
  }
}

Judgement Kit::check(size_t worker, const Stimulus& stimulus, const Blob& answer, const Blob& output) const {
  std::optional<Judgement> worst;
  for (const ProblemProgram& checker : checkers) {
    const bool on_standard_input = checker.file().protocol == Protocol::icpc;
    const Execution run = engine.runner(worker).execute(checker_call(checker, stimulus, answer, output),
                                                        on_standard_input ? output.view() : "");
    Judgement judgement = read_judgement(checker, run, stimulus);
    if (!judgement.accepted) return judgement;
    if (!worst || judgement.credit < worst->credit || (judgement.points && !worst->points))
      worst = std::move(judgement);
  }
  if (worst) return std::move(*worst);
  const bool own = stimulus.settings != nullptr && stimulus.settings->comparison;
  std::optional<Difference> difference =
      compare(answer, output, own ? *stimulus.settings->comparison : problem.comparison);
  if (!difference) return {};
  return {false, 0, difference->message, difference};
}

std::optional<std::string> Kit::objection(size_t worker, const Stimulus& stimulus) const {
  for (const ProblemProgram& validator : validators) {
    const Execution run = engine.runner(worker).execute(validator_call(validator, stimulus), stimulus.input);
    if (std::optional<std::string> reason = read_objection(validator, run)) return reason;
  }
  return std::nullopt;
}

}  // namespace judge
