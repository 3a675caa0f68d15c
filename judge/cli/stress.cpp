#include "judge/stress/stress.h"

#include <random>

#include "judge/cli/command.h"
#include "judge/exchange/test_files.h"
#include "judge/formats/load.h"
#include "judge/input/parsers.h"
#include "judge/report/json.h"
#include "judge/report/text.h"
#include "judge/support/interrupt.h"

namespace judge::cli {
namespace {

constexpr Duration kDefaultBudget = std::chrono::seconds(10);

// The problem as given, or an empty one, with what the flags change.
Problem problem_for(const Given& given, const std::vector<std::string>& paths) {
  if (paths.size() > 2) throw UserError("stress takes one solution, after the problem if there is one");
  if (paths.size() == 1 && !given.has("--reference"))
    throw UserError("stress needs a PROBLEM before the solution, or else --reference");
  if (paths.size() == 1 && given.has("--save"))
    throw UserError("--save needs a PROBLEM to add the test to; 'judge new' makes one");
  Problem problem = paths.size() == 2 ? load_problem(paths.front()) : Problem();
  if (given.has("--save")) std::ignore = folder_for_saved_tests(problem);
  return problem;
}

StressOptions options_for(Context& context, const Problem& problem, const std::string& solution) {
  constexpr uint64_t kFreshSeeds = 1'000'000'000;
  const Given& given = context.given;
  StressOptions options{.solution = {find_solution(problem, solution), given.text("--language")},
                        .sanitize = given.has("--sanitize")};
  if (const auto generator = given.text("--generator")) options.generator = ProgramFile{*generator};
  if (const auto text = given.text("--input")) {
    options.input = std::make_shared<const input::Description>(
        input::compile(input::parse_inline({*text, {"--input", 1, 1}})));
  }
  options.seed = given.number("--seed", 0, INT64_MAX).value_or(std::random_device()() % kFreshSeeds);
  options.most_cases = given.number("--cases", 1, INT64_MAX).value_or(SIZE_MAX);
  const Duration usual = given.has("--cases") ? Duration::max() : kDefaultBudget;
  options.budget =
      given.duration("--for", std::chrono::milliseconds(10), std::chrono::hours(1000)).value_or(usual);
  return options;
}

Exit stress(Context& context) {
  const Given& given = context.given;
  std::vector<std::string> paths = given.all("PATHS");
  const Problem problem = context.with_tolerance(problem_for(given, paths));
  PrepareOptions preparation = context.prepare_options();
  if (const auto reference = given.text("--reference")) preparation.reference = {*reference};
  const StressOptions options = options_for(context, problem, paths.back());
  Evaluator evaluator(context.evaluator_options());
  const StressResult result = judge::stress(evaluator, problem, preparation, options);

  fs::path saved;
  const std::optional<Counterexample>& found = result.counterexample;
  paths.insert(paths.begin(), "stress");
  std::string command = context.command_line(
      paths, {"--reference", "--input", "--generator", "--tolerance", "--language", "--time-limit",
              "--memory-limit", "--sanitize", "--isolation", "--cases", "--for"});
  command += " --seed " + std::to_string(options.seed);
  const auto report = [&] {
    context.print(context.json() ? stress_json(result, options.seed, saved)
                                 : render_stress(result, options.seed, command, saved, context.paint));
  };
  try {
    if (found && given.has("--save"))
      saved = save_test(problem, found->input, problem.can_judge_any_input() ? nullptr : &found->expected);
  } catch (const std::runtime_error& error) {
    report();
    context.status.note(error.what());
    return Exit::judge_failed;
  }
  report();
  if (result.interrupted && !found) throw Interrupted();
  return result.judge_error              ? Exit::judge_failed
         : found || result.compile_error ? Exit::rejected
                                         : Exit::success;
}

}  // namespace

Command stress_command() {
  return {
      "stress",
      "Find an input on which a solution fails, and shrink it",
      {{"PATHS", "PROBLEM SOLUTION, or with --reference just SOLUTION", "", Argument::Times::at_least_once},
       {"--reference", "A program that gives the right answers", "FILE"},
       {"--input", "The input's description, such as 'n: int(1, 10); a: list(n, int(1, 9))'", "TEXT"},
       {"--generator", "A program that takes a seed as its argument and prints an input", "FILE"},
       kTolerance,
       {"--seed", "Repeat the search that had this seed", "N"},
       {"--cases", "Stop after this many cases", "N"},
       {"--for", "Stop searching after this long; 10s unless --cases is given", "TIME"},
       {"--save", "Add the failing input to the problem's tests"},
       kLanguage,
       kTimeLimit,
       kMemoryLimit,
       kSanitize},
      stress};
}

}  // namespace judge::cli
