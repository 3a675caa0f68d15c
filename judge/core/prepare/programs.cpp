#include "judge/core/prepare/steps.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/prepare/problem_sources.h"

namespace judge {
namespace {

// Returns the tests whose generators and solvers have to be built. Only the chosen tests of a package are
// made, but a problem file's examples are made even if they are not chosen.
std::vector<const PlannedTest*> tests_to_make(const PreparedProblem& prepared) {
  std::vector<const PlannedTest*> plans;
  if (prepared.source->conventions.tests_are_final) {
    for (const TestCase& test : prepared.tests) plans.push_back(test.plan);
  } else {
    for (const PlannedTest& test : prepared.source->tests) plans.push_back(&test);
  }
  return plans;
}

}  // namespace

ProblemProgram build_program(Evaluator& evaluator, const Problem& problem, const ProgramFile& file,
                             ProblemProgram::Kind kind) {
  const Signature* function = ProblemProgram::is_solver(kind) ? problem.function() : nullptr;
  Sources sources = kind == ProblemProgram::Kind::generator
                        ? generator_sources(evaluator.languages, problem, file)
                        : program_sources(evaluator.languages, problem, file, function);
  try {
    return {evaluator.builder, problem.limits, file, kind, sources};
  } catch (const JudgeError&) {
    if (!file.package || ProblemProgram::is_solver(kind) || sources.language->id != "cpp") throw;
  }
  // An older compiler's standard headers included more of each other, and published packages rely on that.
  for (const char* header : {"array", "cstdint", "limits", "optional"})
    sources.flags.insert(sources.flags.end(), {"-include", header});
  return {evaluator.builder, problem.limits, file, kind, std::move(sources)};
}

void build_programs(Evaluator& evaluator, PreparedProblem& prepared, Purpose purpose,
                    const Tasks& alongside) {
  using enum ProblemProgram::Kind;
  const Problem& problem = *prepared.source;
  ProblemPrograms& programs = prepared.programs;
  Tasks tasks;
  // Adds a task that builds one program. If `broken` is not null, a compile error is stored there instead of
  // being thrown. `skipped` does the same for a missing toolchain or an unreadable source.
  const auto add = [&](std::optional<ProblemProgram>& program, const ProgramFile& file,
                       ProblemProgram::Kind kind, std::string* broken = nullptr,
                       std::string* skipped = nullptr) {
    tasks.emplace_back([&, kind, broken, skipped] {
      try {
        program = build_program(evaluator, problem, file, kind);
      } catch (const UserError& error) {
        if (skipped == nullptr) throw;
        *skipped = fmt::format("the validator {} is skipped: {}", file.path.filename().native(),
                               without_path(error, file));
      } catch (const JudgeError& error) {
        if (broken == nullptr) throw;
        *broken = error.what();
      }
    });
  };
  const bool is_final = problem.conventions.tests_are_final;
  const bool trusts_tests = is_final && (purpose == Purpose::judging || purpose == Purpose::writing);
  const bool validating = purpose == Purpose::validating;
  const bool is_match = purpose == Purpose::match;
  if (problem.match && (is_match || validating)) add(programs.referee, problem.match->referee, referee);
  const std::vector<const PlannedTest*> tests = tests_to_make(prepared);
  if (problem.reference && !is_match &&
      !(trusts_tests && std::ranges::all_of(tests, &PlannedTest::states_answer)))
    add(programs.reference, *problem.reference, reference);
  std::vector<std::optional<ProblemProgram>> checkers(is_match ? 0 : problem.checkers.size());
  for (size_t i = 0; i < checkers.size(); ++i) add(checkers[i], problem.checkers[i], checker);
  if (problem.interactor() != nullptr && !is_match && problem.unsupported_reason.empty())
    add(programs.interactor, *problem.interactor(), interactor);
  if (problem.group_grader && (purpose == Purpose::judging || validating))
    add(programs.group_grader, *problem.group_grader, group_grader);
  if (problem.brute && (validating || (purpose == Purpose::stress && problem.interactor() == nullptr)))
    add(programs.brute, *problem.brute, brute_force, validating ? &prepared.left_out.brute : nullptr);
  std::vector<std::optional<ProblemProgram>> validators(trusts_tests ? 0 : problem.validators.size());
  Strings broken(validators.size());
  Strings skipped(validators.size());
  for (size_t i = 0; i < validators.size(); ++i) {
    // A package's tests are final, so it can do without a validator that cannot be built.
    if (is_final) {
      add(validators[i], problem.validators[i], validator, &broken[i], &skipped[i]);
    } else {
      add(validators[i], problem.validators[i], validator);
    }
  }
  for (const PlannedTest* test : tests) {
    const auto* scripted = std::get_if<ScriptedTest>(&test->source);
    if (scripted != nullptr && !programs.generators.contains(scripted->generator.path))
      add(programs.generators[scripted->generator.path], scripted->generator, generator);
    if (test->solver && !programs.solvers.contains(test->solver->path))
      add(programs.solvers[test->solver->path], *test->solver, reference);
  }
  tasks.insert(tasks.end(), alongside.begin(), alongside.end());
  evaluator.for_each("compiling", tasks.size(), [&](size_t index) { tasks[index](); });

  for (std::optional<ProblemProgram>& built : checkers) programs.checkers.push_back(std::move(*built));
  for (size_t i = 0; i < validators.size(); ++i) {
    if (validators[i]) programs.validators.push_back(std::move(*validators[i]));
    if (!broken[i].empty()) programs.broken.push_back(broken[i]);
    if (!skipped[i].empty()) programs.skipped.push_back(skipped[i]);
  }
}

}  // namespace judge
