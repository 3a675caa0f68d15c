#include "judge/grading/run.h"

#include "judge/grading/grade.h"

namespace judge {
namespace {

struct Entrant {
  Sources sources;
  Build build;
  std::optional<std::string> fault;  // the judge's, while building
};

// Builds everything and makes the tests. Returns the fault of the problem's programs, if they have one.
std::optional<std::string> prepare(Kit& kit, std::vector<Entrant>& entrants, TestSet& set) {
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
  try {
    kit.build(Kit::Purpose::grading, builds);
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
    entrants.push_back({reader.solution(file, options.solutions)});
    if (options.sanitize) sanitize(engine, entrants.back().sources);
  }
  TestSet set(kit, options.test_patterns);
  const std::optional<std::string> fault = prepare(kit, entrants, set);

  std::vector<SolutionResult> results;
  for (Entrant& entrant : entrants) {
    const fs::path& path = options.solutions[results.size()].path;
    SolutionResult& result = results.emplace_back(
        SolutionResult{path, entrant.sources.language->id, entrant.sources.signature.has_value()});
    if (fault || entrant.fault) {
      result.message = fault ? *fault : *entrant.fault;
    } else if (!entrant.build.program) {
      result.verdict = Verdict::compile_error;
      result.message = entrant.build.message;
    } else {
      result.verdict = Verdict::accepted;
      result.as_class = entrant.build.program->signature().has_value();
      const Trial trial{
          kit, {std::move(entrant.build.program), solution_limits(options.limits, entrant.sources.sanitize)}};
      result.tests = run_tests(trial, set.tests(), options.all, "running " + path.filename().string());
    }
    if (result.tests.empty()) {
      for (const Test& test : set.tests()) result.tests.push_back({test.plan->name});
    }
    summarize(problem, set.tests(), result);
    if (calls_for_notes(result, entrant.sources.signature.has_value())) result.notes = entrant.build.notes;
    options.on_result(result);
  }
  return results;
}

}  // namespace judge
