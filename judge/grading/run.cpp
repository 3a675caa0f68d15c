#include "judge/grading/run.h"

#include "judge/grading/grade.h"
#include "judge/support/parallel.h"

namespace judge {
namespace {

struct Entrant {
  Sources sources;
  Build build;
  std::optional<std::string> fault;  // the judge's, while building
};

// Builds the reference and the solutions side by side. Returns the reference's fault, if it has one.
std::optional<std::string> build_all(Engine& engine, const Problem& problem, std::vector<Entrant>& entrants,
                                     std::optional<ProblemProgram>& reference) {
  std::optional<std::string> fault;
  parallel_for(engine.jobs(), entrants.size() + 1, [&](size_t /*worker*/, size_t index) {
    engine.progress("compiling", index, entrants.size() + 1);
    try {
      if (index > 0) entrants[index - 1].build = engine.builder.build(entrants[index - 1].sources);
      if (index == 0 && problem.reference)
        reference.emplace(engine, problem, *problem.reference, ProblemProgram::Job::reference);
    } catch (const JudgeError& error) {
      (index == 0 ? fault : entrants[index - 1].fault) = error.what();
    }
  });
  return fault;
}

}  // namespace

std::vector<SolutionResult> run_solutions(Engine& engine, const Problem& problem, const RunOptions& options) {
  engine.hide(problem);
  const ProblemSources reader(engine.languages, problem);
  std::vector<Entrant> entrants;
  for (const ProgramFile& file : options.solutions) {
    engine.hide(file.path.parent_path());
    entrants.push_back({reader.solution(file, options.solutions)});
    if (options.sanitize) sanitize(engine, entrants.back().sources);
  }
  TestSet set(engine, problem, options.test_patterns);

  std::optional<ProblemProgram> reference;
  std::optional<std::string> fault = build_all(engine, problem, entrants, reference);
  try {
    if (!fault) set.add_answers(reference ? &*reference : nullptr);
  } catch (const JudgeError& error) {
    fault = error.what();
  }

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
      const Trial trial{engine, problem, std::move(entrant.build.program),
                        solution_limits(options.limits, entrant.sources.sanitize)};
      result.tests = run_tests(trial, set.tests(), options.all, "running " + path.filename().string());
    }
    if (result.tests.empty()) {
      for (const Test& test : set.tests()) result.tests.push_back({test.plan->name});
    }
    summarize(problem, set.tests(), result);
    if (result.verdict == Verdict::wrong_answer &&
        (entrant.sources.signature || result.first_failure()->evidence->output.total_lines == 0)) {
      result.notes = entrant.build.notes;
    }
    options.on_result(result);
  }
  return results;
}

}  // namespace judge
