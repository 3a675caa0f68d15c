#include "judge/run/run.h"

#include <fcntl.h>
#include <fmt/core.h>

#include "judge/cli/command.h"
#include "judge/formats/load.h"
#include "judge/report/json.h"
#include "judge/report/junit.h"
#include "judge/report/statement.h"
#include "judge/report/text.h"
#include "judge/sandbox/probe.h"
#include "judge/support/shown_paths.h"
#include "judge/support/unicode.h"

namespace judge::cli {
namespace {

Exit exit_for(const std::vector<Judgement>& results) {
  Exit status = Exit::success;
  for (const Judgement& result : results) {
    if (result.verdict != Verdict::accepted) status = std::max(status, Exit::rejected);
    if (result.verdict == Verdict::judge_error) status = Exit::judge_failed;
    for (const TestResult& test : result.tests) {
      if (test.verdict == Verdict::judge_error) status = Exit::judge_failed;
    }
  }
  return status;
}

// Refuses before any work a file that cannot be written, or that is one of the inputs.
void check_report_files(const Given& given, const Problem& problem) {
  if (given.has("--gradescope") && given.all("SOLUTION").size() > 1)
    throw UserError({"--gradescope"}, "its file holds the result of one solution, and several are given");
  if (given.has("--gradescope") && given.has("--test"))
    throw UserError({"--gradescope"},
                    "its score has to come from all the tests, so it does not go with --test");
  std::set<fs::path> taken{real_path(problem.file)};
  for (const std::string& solution : given.all("SOLUTION")) taken.insert(real_path(solution));
  for (const ProgramFile& program : problem.programs()) taken.insert(real_path(program.path));
  for (const char* option : {"--junit", "--gradescope"}) {
    const std::optional<fs::path> file = given.text(option);
    if (!file) continue;
    if (!file->has_filename() || is_folder(*file))
      throw UserError({option}, "expected a file's name, found " + quote(file->native()));
    if (!taken.insert(real_path(*file)).second)
      throw UserError({*file}, fmt::format("{} would replace this file, which is in use", option));
    create_folder(file->parent_path());
  }
}

void write_report(const fs::path& file, std::string_view text) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(file, ignored);
  if (!fs::exists(status) || fs::is_regular_file(status)) return replace_file(file, with_shown_paths(text));
  // Such as /dev/stdout, which must not be replaced.
  const Fd opened(::open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!opened || !write_all(opened.get(), with_shown_paths(text)))
    throw JudgeError(with_errno("cannot write " + file.native()));
}

std::string heading_of(const Context& context, const PreparedProblem& prepared, Tier tier) {
  std::string heading =
      fmt::format("{}: {}, isolation {}\n", context.paint.bold(printable_line(prepared.source->title)),
                  render_limits(prepared.limits), name_of(tier));
  if (prepared.source->has_derived_limit())
    heading += "The time limit is derived from the package's solutions.\n";
  if (context.given.has("--sanitize")) heading += "Sanitized programs get wider limits.\n";
  if (context.given.has("--test")) heading += "Only the tests chosen with --test are run and scored.\n";
  return heading;
}

Exit run(Context& context) {
  const Given& given = context.given;
  const std::string argument = given.text("PROBLEM").value();
  const Problem problem = context.with_flags(load_problem(argument));
  PrepareOptions preparation = context.prepare_options();
  preparation.test_patterns = given.all("--test");
  check_report_files(given, problem);
  // However this run fails, an earlier score must not be taken for its own.
  if (const auto file = given.text("--gradescope"); file && fs::is_regular_file(fs::symlink_status(*file)))
    write_report(*file, gradescope_json(problem, {}));
  Evaluator evaluator(context.evaluator_options());
  RunOptions options{.all = given.has("--all"), .sanitize = given.has("--sanitize")};
  for (const std::string& path : given.all("SOLUTION"))
    options.solutions.push_back({find_solution(problem, path), given.text("--language")});

  std::shared_ptr<const Problem> judged;
  ProblemLimits limits;
  std::string heading;
  preparation.on_limits = [&](const PreparedProblem& prepared) {
    judged = prepared.source;
    limits = prepared.limits;
    heading = heading_of(context, prepared, evaluator.isolation.tier);
  };
  size_t finished = 0;
  SolutionText text(context.paint);
  if (!context.json()) {
    options.events.on_start = [&](const Judgement& result) {
      context.print(std::exchange(heading, "") + text.start(result));
    };
    options.events.on_test = [&](const TestResult& test) { context.print(text.add(test)); };
    options.on_result = [&](const Judgement& result) {
      const std::string command =
          context.command_line({"run", argument, given.all("SOLUTION").at(finished++)},
                               {"--language", "--tolerance", "--time-limit", "--memory-limit", "--recursion",
                                "--sanitize", "--isolation"});
      context.print(std::exchange(heading, "") + text.finish(result, command));
    };
  }
  const std::vector<Judgement> results = run_solutions(evaluator, problem, preparation, options);
  if (const auto file = given.text("--junit")) write_report(*file, junit_xml(results));
  if (const auto file = given.text("--gradescope"))
    write_report(*file, gradescope_json(*judged, results.front()));
  if (context.json()) {
    context.print(run_json(*judged, limits, evaluator.isolation.tier, results));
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
           {"--junit", "Also write the results as JUnit XML", "FILE"},
           {"--gradescope", "Also write Gradescope's results.json, for one solution", "FILE"},
           kTolerance,
           kLanguage,
           kTimeLimit,
           kMemoryLimit,
           kRecursion,
           kSanitize},
          run};
}

}  // namespace judge::cli
