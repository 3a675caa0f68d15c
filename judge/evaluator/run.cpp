#include "judge/evaluator/run.h"

#include "judge/evaluator/schedule.h"

namespace judge {
namespace {

struct Entrant {
  Sources sources;
  SolutionResult result;
  Build build;
  std::optional<std::string> fault;  // the judge's, while building
  std::unique_ptr<Schedule> schedule;
};

void build_all(Kit& kit, std::vector<Entrant>& entrants) {
  std::vector<std::function<void()>> builds;
  builds.reserve(entrants.size());
  for (Entrant& entrant : entrants) {
    builds.emplace_back([&] {
      try {
        entrant.build = kit.engine.builder.build(entrant.sources);
      } catch (const JudgeError& error) {
        entrant.fault = error.what();
      }
    });
  }
  kit.build(Kit::Purpose::grading, builds);
}

Schedule& schedule_of(Entrant& entrant, const Kit& kit, const TestSet& set, const RunOptions& options) {
  if (entrant.schedule) return *entrant.schedule;
  entrant.result.as_class = entrant.build.program->signature().has_value();
  options.on_start(entrant.result);
  const Trial trial{kit, {entrant.build.program, solution_limits(options.limits, entrant.sources.sanitize)}};
  entrant.schedule = std::make_unique<Schedule>(
      trial, set.tests(), options.all, "running " + fs::path(entrant.result.solution).filename().string(),
      options.on_test);
  return *entrant.schedule;
}

// Builds everything and makes the tests, running the first solution on the opening ones in between. Returns
// the fault of the problem's programs, if they have one.
std::optional<std::string> prepare(Kit& kit, std::vector<Entrant>& entrants, TestSet& set,
                                   const RunOptions& options) {
  try {
    build_all(kit, entrants);
    if (!entrants.empty() && entrants.front().build.program) {
      const size_t opening = set.make_opening();
      schedule_of(entrants.front(), kit, set, options).run_up_to(opening);
    }
    set.add_inputs();
    set.add_answers();
  } catch (const JudgeError& error) {
    return error.what();
  }
  return std::nullopt;
}

}  // namespace

void require_judgeable(const Problem& problem) {
  if (problem.has_only_referee())
    throw UserError({problem.file}, "this problem has only a referee: use 'judge match'");
  if (!problem.obstacle.empty()) throw UserError({problem.file}, problem.obstacle);
}

std::vector<SolutionResult> run_solutions(Engine& engine, const Problem& problem, const RunOptions& options) {
  require_judgeable(problem);
  Kit kit(engine, problem);
  const ProblemSources reader(engine.languages, problem);
  std::vector<Entrant> entrants;
  for (const ProgramFile& file : options.solutions) {
    engine.hide(file.path.parent_path());
    Sources sources = reader.solution(file, options.solutions);
    if (options.sanitize) sanitize(engine, sources);
    const SolutionResult result{file.path, sources.language->id, sources.signature.has_value()};
    entrants.push_back({std::move(sources), result});
  }
  TestSet set(kit, options.test_patterns);
  for (Entrant& entrant : entrants) {
    for (const Test& test : set.tests()) entrant.result.tests.push_back({test.plan->name});
  }
  const std::optional<std::string> fault = prepare(kit, entrants, set, options);

  std::vector<SolutionResult> results;
  for (Entrant& entrant : entrants) {
    SolutionResult& result = entrant.result;
    if (fault || entrant.fault) {
      result.message = fault ? *fault : *entrant.fault;
    } else if (!entrant.build.program) {
      result.verdict = Verdict::compile_error;
      result.message = entrant.build.message;
    } else {
      result.tests = schedule_of(entrant, kit, set, options).finish();
      result.verdict = Verdict::accepted;
      entrant.schedule.reset();
      entrant.build.program.reset();
    }
    summarize(problem, set.tests(), result);
    if (calls_for_notes(result, entrant.sources.signature.has_value())) result.notes = entrant.build.notes;
    options.on_result(results.emplace_back(std::move(result)));
  }
  return results;
}

}  // namespace judge
