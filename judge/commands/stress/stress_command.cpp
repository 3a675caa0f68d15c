// Defines the commands `stress` and `hack`, which differ only in how they search.

#include <random>

#include "judge/commands/cli/command.h"
#include "judge/commands/stress/stress_reports.h"
#include "judge/core/formats/beside.h"
#include "judge/core/formats/load.h"
#include "judge/core/support/interrupt.h"
#include "judge/core/support/text.h"
#include "judge/exchange/test_files.h"
#include "judge/search/hack/hack.h"

namespace judge::cli {
namespace {

// Loads the problem that the command line names, or else the one beside the solution. If there is neither, it
// returns an empty problem.
Problem find_problem(Context& context, const std::string& command, const std::vector<std::string>& paths) {
  const ParsedArguments& arguments = context.arguments;
  if (paths.size() > 2) throw UserError(command + " takes one solution, after the problem if there is one");
  if (paths.size() == 2) return load_problem(paths.front());
  std::optional<Problem> beside;
  try {
    if (entry_exists(paths.front()) && !is_folder(paths.front()))
      beside = load_problem_beside(paths.front(), LanguageTable::load());
  } catch (const UserError&) {
    context.status.note(
        "the problem beside the solution cannot be read; fix it, or move it away to search without it");
    throw;
  }
  if (beside && beside->format != Format::plain)
    context.status.note("using the problem " + beside->file.native());
  if (!beside && !arguments.has("--reference") && !arguments.has("--input") && !arguments.has("--generator"))
    throw UserError(command + " needs a PROBLEM before the solution, or else --input");
  return std::move(beside).value_or(Problem());
}

// Loads the problem, and applies the flags that change it.
Problem problem_for(Context& context, const std::string& command, const std::vector<std::string>& paths) {
  const ParsedArguments& arguments = context.arguments;
  Problem problem = find_problem(context, command, paths);
  if (arguments.has("--save")) require_tests_can_be_saved(problem);
  const std::optional<std::string> checker = arguments.text("--checker");
  if (checker && arguments.has("--tolerance")) throw UserError("give either --checker or --tolerance");
  if (checker && problem.is_conversation())
    throw UserError("--checker cannot replace the programs that judge a conversation");
  if (const std::optional<Comparison> comparison = comparison_named(checker.value_or(""))) {
    problem.replace_comparison(*comparison);
  } else if (checker) {
    problem.replace_comparison({});
    problem.checkers = {{*checker}};
  }
  return context.with_flags(std::move(problem));
}

StressOptions options_for(Context& context, const Problem& problem, const std::string& solution,
                          const Config& config, Duration default_time) {
  constexpr uint64_t kFreshSeeds = 1'000'000'000;
  const ParsedArguments& arguments = context.arguments;
  StressOptions options{.solution = context.user_solution(find_solution(problem, solution), config),
                        .sanitize = arguments.has("--sanitize"),
                        .input = context.description()};
  if (const auto generator = arguments.text("--generator")) options.generator = ProgramFile{*generator};
  options.seed = arguments.number("--seed", 0, INT64_MAX).value_or(std::random_device()() % kFreshSeeds);
  options.max_cases = arguments.number("--cases", 1, INT64_MAX).value_or(SIZE_MAX);
  options.max_time = arguments.duration("--for", std::chrono::milliseconds(10), std::chrono::hours(1000))
                         .value_or(arguments.has("--cases") ? Duration::max() : default_time);
  return options;
}

fs::path save(const Problem& problem, const StressOptions& options, const Counterexample& found,
              bool may_be_recipe) {
  const std::string* answer = found.has_answer || problem.is_conversation() ? &found.expected : nullptr;
  if (problem.file.empty())
    return save_test(options.solution.path.parent_path() / "tests", found.input, answer);
  return save_test(problem, found.input, answer,
                   may_be_recipe && !options.input ? found.recipe : std::nullopt);
}

Exit search_for_failure(Context& context, const std::string& name, Duration default_time) {
  const ParsedArguments& arguments = context.arguments;
  const bool hacks = name == "hack";
  std::vector<std::string> paths = arguments.all("PATHS");
  Problem problem = problem_for(context, name, paths);
  const Config config = context.config(fs::path(paths.back()).parent_path());
  if (config.ignore_case) problem.ignore_case();
  problem.share_libraries(config.setup.folders);
  PrepareOptions preparation = context.prepare_options();
  StressOptions options = options_for(context, problem, paths.back(), config, default_time);
  options.needs_description = hacks;
  if (const auto reference = arguments.text("--reference"))
    preparation.reference = {.path = *reference, .setup = options.solution.setup};
  EvaluatorOptions evaluation = context.evaluator_options();
  evaluation.languages = config.languages;
  Evaluator evaluator(std::move(evaluation));
  StressResult result = judge::stress(evaluator, problem, preparation, options, hacks ? hack : try_cases);

  fs::path saved;
  const std::optional<Counterexample>& found = result.counterexample;
  paths.insert(paths.begin(), name);
  Strings repeated = solution_options();
  repeated.insert(repeated.begin(), {"--reference", "--input", "--generator", "--checker"});
  repeated.insert(repeated.end(), {"--cases", "--for"});
  std::string command = context.command_line(paths, repeated);
  command += " --seed " + std::to_string(options.seed);
  const auto report = [&] {
    context.print(context.json() ? stress_json(result, options.seed, saved)
                                 : render_stress(result, options.seed, command, saved, context.paint));
  };
  try {
    if (found && arguments.has("--save")) saved = save(problem, options, *found, hacks);
    if (const std::string advice = advice_on_saved_test(problem); !saved.empty() && !advice.empty())
      result.notes.push_back(advice);
  } catch (const std::runtime_error& error) {
    report();
    context.status.note(error.what());
    return Exit::judge_failed;
  }
  report();
  if (result.interrupted && !found) throw Interrupted();
  if (result.judge_error) return Exit::judge_failed;
  return found || result.compile_error ? Exit::rejected : Exit::success;
}

std::vector<Argument> search_arguments(const std::vector<Argument>& specific) {
  std::vector<Argument> all{
      {"PATHS", "[PROBLEM] SOLUTION: without a PROBLEM, it is the one beside the source file, if any", "",
       Argument::Arity::at_least_once},
      kReference,
      kInput};
  all.insert(all.end(), specific.begin(), specific.end());
  all.insert(all.end(),
             {{"--checker", "A testlib checker's source, or tokens, lines, text or exact", "FILE"},
              {"--seed", "Repeat the search that had this seed", "N"},
              {"--save", "Add the failing input to the problem's tests, or to tests/ beside the solution"}});
  return with_solution_arguments(std::move(all));
}

}  // namespace

Command stress_command() {
  return {"stress",
          search_arguments(
              {{"--generator", "A program that takes a seed as its argument and prints an input", "FILE"},
               {"--cases", "Stop after this many cases", "N"},
               {"--for", "Stop searching after this long; 10s unless --cases is given", "TIME"}}),
          [](Context& context) { return search_for_failure(context, "stress", std::chrono::seconds(10)); }};
}

Command hack_command() {
  return {"hack", search_arguments({{"--for", "Stop searching after this long; 30s by default", "TIME"}}),
          [](Context& context) { return search_for_failure(context, "hack", std::chrono::seconds(30)); }};
}

}  // namespace judge::cli
