#include "judge/grading/run.h"

#include <fmt/core.h>

#include "judge/cli/command.h"
#include "judge/formats/load.h"
#include "judge/report/json.h"
#include "judge/report/run_text.h"
#include "judge/report/statement.h"
#include "judge/sandbox/probe.h"
#include "judge/support/unicode.h"

namespace judge::cli {
namespace {

Exit exit_for(const std::vector<SolutionResult>& results) {
  Exit status = Exit::success;
  for (const SolutionResult& result : results) {
    if (result.verdict != Verdict::accepted) status = std::max(status, Exit::rejected);
    if (result.verdict == Verdict::judge_error) status = Exit::judge_failed;
    for (const TestResult& test : result.tests) {
      if (test.verdict == Verdict::judge_error) status = Exit::judge_failed;
    }
  }
  return status;
}

Exit run(Context& context) {
  const Given& given = context.given;
  const std::string argument = given.text("PROBLEM").value();
  Problem problem = load_problem(argument);
  std::ignore = context.limits({});  // Bad flags are refused before any work.
  Engine engine(context.engine_options());
  context.prepare(engine, problem);
  RunOptions options{.test_patterns = given.all("--test"),
                     .all = given.has("--all"),
                     .sanitize = given.has("--sanitize"),
                     .limits = context.limits(problem.limits)};
  for (const std::string& path : given.all("SOLUTION"))
    options.solutions.push_back({find_solution(problem, path), given.text("--language")});

  std::string heading =
      fmt::format("{}: {}, isolation {}\n", context.paint.bold(printable_line(problem.title)),
                  render_limits(options.limits), name_of(engine.isolation.tier));
  if (problem.time_rule && problem.time_rule->applied)
    heading += "The time limit is derived from the package's solutions.\n";
  if (options.sanitize) heading += "Sanitized programs get wider limits.\n";
  if (!options.test_patterns.empty()) heading += "Only the tests chosen with --test are run and scored.\n";
  size_t finished = 0;
  if (!context.json()) {
    options.on_result = [&](const SolutionResult& result) {
      const std::string command = context.command_line(
          {"run", argument, given.all("SOLUTION").at(finished++)},
          {"--language", "--tolerance", "--time-limit", "--memory-limit", "--sanitize", "--isolation"});
      context.print(std::exchange(heading, "") + render_solution(result, command, context.paint));
    };
  }
  const std::vector<SolutionResult> results = run_solutions(engine, problem, options);
  if (context.json()) {
    context.print(run_json(problem, options.limits, engine.isolation.tier, results));
  } else if (results.size() > 1) {
    context.print(render_overview(results, context.paint));
  }
  return exit_for(results);
}

}  // namespace

Command run_command() {
  return {"run",
          "Judge solutions: verdict, time and memory for each test",
          {kProblem,
           {"SOLUTION", "Source files, or folders of them, to judge", "", Argument::Times::at_least_once},
           {"--all", "Go on after a failure"},
           {"--test", "Run only the tests that match, such as 'main/00*', or a group", "GLOB",
            Argument::Times::any},
           kTolerance,
           kLanguage,
           kTimeLimit,
           kMemoryLimit,
           kSanitize},
          run};
}

}  // namespace judge::cli
