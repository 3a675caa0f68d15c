#include <fmt/core.h>
#include <algorithm>

#include "judge/commands/cli/command.h"
#include "judge/commands/validate/validate.h"
#include "judge/commands/validate/validate_reports.h"
#include "judge/core/formats/load.h"
#include "judge/core/support/shown_paths.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/exchange/test_files.h"
#include "judge/render/json.h"
#include "judge/render/judgement_text.h"

namespace judge::cli {
namespace {

bool is_page(const fs::path& argument) {
  return lower_case(argument.extension().native()) == ".html" && !is_folder(argument);
}

// Returns the FILE.html among the arguments, to which --html writes. An empty result means standard output.
std::string page_of(const ParsedArguments& arguments) {
  const Strings paths = arguments.all("PROBLEM");
  const auto page = std::ranges::find_if(paths, is_page);
  return arguments.has("--html") && page != paths.end() ? *page : "";
}

bool prints_page(const Context& context) {
  return context.arguments.has("--html") && page_of(context.arguments).empty();
}

bool prints_text(const Context& context) { return !context.json() && !prints_page(context); }

// Adds the reference to the problem's solutions, with any verdict allowed, so that the HTML page plots its
// times too.
void add_reference_as_solution(Problem& problem) {
  const auto is_reference = [&](const KnownSolution& known) {
    return known.file.path == problem.reference->path;
  };
  if (!problem.reference || std::ranges::any_of(problem.solutions, is_reference)) return;
  Verdicts any = kRejections;
  any.insert(Verdict::accepted);
  problem.solutions.insert(problem.solutions.begin(),
                           {*problem.reference, "the reference", "anything", {{.overall = any}}});
}

ValidateOptions options_for(Context& context) {
  constexpr Duration kMinBudget = std::chrono::milliseconds(100);
  constexpr Duration kMaxBudget = std::chrono::hours(1000);
  const ParsedArguments& arguments = context.arguments;
  ValidateOptions options{.seed = arguments.number("--seed", 0, INT64_MAX).value_or(0),
                          .save = arguments.has("--save")};
  for (const std::string& list : arguments.all("--check")) {
    for (const std::string_view name : split(list, ',')) {
      const std::vector<std::string> names = check_names();
      if (!has_item(names, name))
        throw UserError({"--check"},
                        fmt::format("unknown check {}; {}", quote(name), suggestion(name, names)));
      options.only.emplace(name);
    }
  }
  options.mutate =
      arguments.has("--mutate") || arguments.has("--mutate-for") || options.only.contains("mutants");
  options.harden =
      arguments.has("--harden") || arguments.has("--harden-for") || options.only.contains("harden");
  options.hardening_budget =
      arguments.duration("--harden-for", kMinBudget, kMaxBudget).value_or(options.hardening_budget);
  // Hardening needs mutants. Without --mutate, a third of its time goes to finding them.
  if (options.harden && !options.mutate) {
    options.mutate = true;
    options.mutation_budget = options.hardening_budget / 3;
  }
  if (options.save && !options.mutate)
    throw UserError("--save adds the inputs that --mutate or --harden finds, so it needs one of them");
  options.brute_budget = arguments.duration("--for", kMinBudget, kMaxBudget).value_or(options.brute_budget);
  options.mutation_budget =
      arguments.duration("--mutate-for", kMinBudget, kMaxBudget).value_or(options.mutation_budget);
  if (prints_text(context))
    options.on_check = [&context](const ValidationReport& report) {
      context.print(render_last_check(report, context.paint));
    };
  return options;
}

// Validates one problem. If it cannot be loaded or lacks a toolchain, the error is reported rather than
// thrown, so that the other problems are still validated.
Exit validate_one(Context& context, Evaluator& evaluator, ValidateOptions options,
                  ValidatedProblem& validated) {
  try {
    Problem problem = context.with_flags(load_problem(validated.argument));
    for (const std::string& name : context.arguments.all("--language")) {
      const Language& preferred = evaluator.languages.named(name);
      for (KnownSolution& known : problem.solutions) {
        if (preferred.matches_extension(known.file.path) && known.file.language != "python2")
          known.file.language = preferred.id;
      }
    }
    if (context.arguments.has("--html")) add_reference_as_solution(problem);
    if (options.save) require_tests_can_be_saved(problem);
    options.on_start = [&](std::shared_ptr<const Problem> completed) {
      validated.problem = std::move(completed);
      if (prints_text(context)) context.print(render_validate_heading(*validated.problem, context.paint));
    };
    validated.report = judge::validate(evaluator, std::move(problem), options);
  } catch (const UserError& error) {
    context.print_error(error);
    validated.report.checks.emplace_back(Check{"load"}).error(error.what(), "");
    return Exit::bad_usage;
  }
  if (prints_text(context))
    context.print("  " + render_validate_total(validated.report, context.paint) + "\n");
  return validated.report.count(Severity::error) > 0 ? Exit::rejected : Exit::success;
}

Exit validate(Context& context) {
  const ValidateOptions options = options_for(context);
  std::vector<ValidatedProblem> problems;
  const std::string page = page_of(context.arguments);
  if (prints_page(context) && context.json())
    throw UserError("--html and --json both say what to print: give one, or name a FILE.html");
  for (const std::string& argument : context.arguments.all("PROBLEM")) {
    if (!page.empty() && argument == page) continue;
    for (std::string& found : find_problems(argument)) problems.push_back({std::move(found)});
  }
  if (problems.empty()) throw UserError("PROBLEM is required; see 'judge validate --help'");
  if (!page.empty()) create_folder(fs::path(page).parent_path());
  Evaluator evaluator(context.evaluator_options());
  Exit status = Exit::success;
  std::string overview;
  for (ValidatedProblem& validated : problems) {
    if (prints_text(context) && !overview.empty()) context.print("\n");
    status = std::max(status, validate_one(context, evaluator, options, validated));
    overview += fmt::format("  {}: {}\n", printable_line(validated.argument),
                            render_validate_total(validated.report, context.paint));
  }
  if (!page.empty()) replace_file(page, without_hidden_prefixes(validate_html(problems)));
  if (prints_page(context)) {
    context.print(validate_html(problems));
  } else if (context.json()) {
    context.print(validate_json(problems));
  } else if (problems.size() > 1) {
    context.print("\n" + context.paint.bold("Summary") + "\n" + overview);
  }
  return status;
}

}  // namespace

Command validate_command() {
  return {
      "validate",
      {{"PROBLEM", "Problems, or folders of them", "", Argument::Arity::at_least_once},
       {"--mutate", "Look for gaps in the tests with small changes to the reference"},
       {"--harden", "Hack the accepted solutions, and the wrong ones and the mutants that pass every test"},
       {"--save", "Add the inputs that close those gaps to the problem's tests"},
       {"--for", "How long to compare the reference with the brute force; 10s by default", "TIME"},
       {"--mutate-for", "How long to try mutants; 10m by default", "TIME"},
       {"--harden-for", "How long to harden; 1m by default", "TIME"},
       {"--html", "Print the report as a page, or write it to a FILE.html that is named too"},
       {"--check", "Run only these checks, such as 'solutions,time-limit'", "NAMES", Argument::Arity::any},
       kSharedLanguage,
       kRecursion,
       kSeedFile,
       {"--seed", "Search other inputs than those of seed 0", "N"}},
      validate};
}

}  // namespace judge::cli
