#include "judge/prepare/programs.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/prepare/problem_sources.h"

namespace judge {
namespace {

using Job = ProblemProgram::Job;

struct Wanted {
  const ProgramFile& file;
  Job job;
  std::optional<ProblemProgram> program;
  // Why not, where the problem can do without it.
  std::string skipped;
  std::string broken;
};

std::vector<Wanted> wanted_for(const Problem& problem, Purpose purpose) {
  const bool trusting =
      (purpose == Purpose::judging || purpose == Purpose::writing) && problem.conventions.tests_are_final;
  const bool all_answered =
      std::all_of(problem.tests.begin(), problem.tests.end(), std::mem_fn(&PlannedTest::states_answer));
  std::vector<Wanted> wanted;
  if (problem.match && (purpose == Purpose::match || purpose == Purpose::validating))
    wanted.push_back({problem.match->referee, Job::referee});
  if (purpose != Purpose::match) {
    if (problem.reference && !(trusting && all_answered))
      wanted.push_back({*problem.reference, Job::reference});
    for (const ProgramFile& checker : problem.checkers) wanted.push_back({checker, Job::checker});
    if (problem.interactor() != nullptr && problem.obstacle.empty())
      wanted.push_back({*problem.interactor(), Job::interactor});
  }
  if (problem.brute &&
      (purpose == Purpose::validating || (purpose == Purpose::stress && problem.interactor() == nullptr)))
    wanted.push_back({*problem.brute, Job::brute_force});
  for (const ProgramFile& validator : problem.validators) {
    if (!trusting) wanted.push_back({validator, Job::validator});
  }
  std::set<fs::path> generators;
  for (const PlannedTest& test : problem.tests) {
    const auto* scripted = std::get_if<ScriptedTest>(&test.source);
    if (scripted != nullptr && generators.insert(scripted->generator.path).second)
      wanted.push_back({scripted->generator, Job::generator});
  }
  return wanted;
}

void build_wanted(Evaluator& evaluator, const Problem& problem, Purpose purpose, Wanted& wanted) {
  // A package is judged without those of its validators that cannot be had. Only one check needs a brute
  // force.
  const bool is_spare = wanted.job == Job::validator && problem.conventions.tests_are_final;
  try {
    wanted.program = build_program(evaluator, problem, wanted.file, wanted.job);
  } catch (const UserError& error) {
    if (!is_spare) throw;
    wanted.skipped = fmt::format("the validator {} is skipped: {}", wanted.file.path.filename().native(),
                                 without_path(error, wanted.file));
  } catch (const JudgeError& error) {
    if (!is_spare && (wanted.job != Job::brute_force || purpose != Purpose::validating)) throw;
    wanted.broken = error.what();
  }
}

}  // namespace

ProblemProgram build_program(Evaluator& evaluator, const Problem& problem, const ProgramFile& file, Job job) {
  const Signature* function = ProblemProgram::is_solver(job) ? problem.function() : nullptr;
  return {evaluator.builder, problem.limits, file, job,
          program_sources(evaluator.languages, problem, file, function)};
}

void build_programs(Evaluator& evaluator, PreparedProblem& prepared, Purpose purpose,
                    const Tasks& alongside) {
  std::vector<Wanted> all = wanted_for(*prepared.source, purpose);
  evaluator.for_each("compiling", all.size() + alongside.size(), [&](size_t index) {
    index < all.size() ? build_wanted(evaluator, *prepared.source, purpose, all[index])
                       : alongside[index - all.size()]();
  });
  ProblemPrograms& programs = prepared.programs;
  for (auto& [file, job, program, skipped, broken] : all) {
    if (!skipped.empty()) programs.skipped.push_back(skipped);
    if (!broken.empty() && job == Job::validator) programs.broken.push_back(broken);
    if (!broken.empty() && job == Job::brute_force) prepared.left_out.brute = broken;
    if (!program) continue;
    switch (job) {
      case Job::reference: programs.reference = std::move(program); break;
      case Job::brute_force: programs.brute = std::move(program); break;
      case Job::interactor: programs.interactor = std::move(program); break;
      case Job::referee: programs.referee = std::move(program); break;
      case Job::checker: programs.checkers.push_back(std::move(*program)); break;
      case Job::validator: programs.validators.push_back(std::move(*program)); break;
      case Job::generator: programs.generators.emplace(file.path, std::move(*program)); break;
    }
  }
}

}  // namespace judge
