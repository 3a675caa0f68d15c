#include <fmt/core.h>

#include "judge/cli/command.h"
#include "judge/evaluator/completion.h"
#include "judge/evaluator/unusable.h"
#include "judge/exchange/test_files.h"
#include "judge/formats/load.h"
#include "judge/report/audit_json.h"
#include "judge/report/audit_text.h"
#include "judge/support/text.h"
#include "judge/support/unicode.h"
#include "judge/validate/audit.h"

namespace judge::cli {
namespace {

AuditOptions options_for(Context& context) {
  constexpr Duration kLeast = std::chrono::milliseconds(100);
  constexpr Duration kMost = std::chrono::hours(1000);
  const Given& given = context.given;
  AuditOptions options{.seed = given.number("--seed", 0, INT64_MAX).value_or(0), .save = given.has("--save")};
  for (const std::string& list : given.all("--check")) {
    for (const std::string_view name : split(list, ',')) {
      const std::vector<std::string> names = check_names();
      if (!lists(names, name))
        throw UserError({"--check"},
                        fmt::format("unknown check {}; {}", quote(name), suggestion(name, names)));
      options.only.emplace(name);
    }
  }
  options.mutate = given.has("--mutate") || given.has("--mutate-for") || options.only.contains("mutants");
  if (options.save && !options.mutate)
    throw UserError("--save adds the inputs that --mutate finds: give both");
  options.brute_budget = given.duration("--for", kLeast, kMost).value_or(options.brute_budget);
  options.mutation_budget = given.duration("--mutate-for", kLeast, kMost).value_or(options.mutation_budget);
  if (!context.json())
    options.on_check = [&context](const Audit& audit) {
      context.print(render_last_check(audit, context.paint));
    };
  return options;
}

// A problem that cannot be loaded, or has no toolchain, does not stop the others.
Exit validate_one(Context& context, Engine& engine, const AuditOptions& options, AuditedProblem& audited) {
  try {
    Problem problem = load_problem(audited.argument);
    if (options.save) std::ignore = folder_for_saved_tests(problem);
    set_aside_unusable(engine, problem);
    derive_time_limit(engine, problem);
    borrow_reference(engine, problem);
    audited.problem = std::make_unique<const Problem>(std::move(problem));
    if (!context.json()) context.print(render_audit_heading(*audited.problem, context.paint));
    audited.audit = audit(engine, *audited.problem, options);
  } catch (const UserError& error) {
    context.complain(error);
    audited.audit.checks.emplace_back(Check{"load"}).error(error.what(), "");
    return Exit::bad_usage;
  }
  if (!context.json()) context.print("  " + render_audit_total(audited.audit, context.paint) + "\n");
  return audited.audit.count(Severity::error) > 0 ? Exit::rejected : Exit::success;
}

Exit validate(Context& context) {
  const AuditOptions options = options_for(context);
  std::vector<AuditedProblem> problems;
  for (const std::string& argument : context.given.all("PROBLEM")) {
    for (std::string& found : find_problems(argument)) problems.push_back({std::move(found)});
  }
  Engine engine(context.engine_options());
  Exit status = Exit::success;
  std::string overview;
  for (AuditedProblem& audited : problems) {
    if (!context.json() && !overview.empty()) context.print("\n");
    status = std::max(status, validate_one(context, engine, options, audited));
    overview += fmt::format("  {}: {}\n", printable_line(audited.argument),
                            render_audit_total(audited.audit, context.paint));
  }
  if (context.json()) {
    context.print(audit_json(problems));
  } else if (problems.size() > 1) {
    context.print("\n" + context.paint.bold("Summary") + "\n" + overview);
  }
  return status;
}

}  // namespace

Command validate_command() {
  return {
      "validate",
      "Check problems: their references, tests, checkers, solutions and time limits",
      {{"PROBLEM", "Problems, or folders of them", "", Argument::Times::at_least_once},
       {"--mutate", "Look for gaps in the tests with small changes to the reference"},
       {"--save", "Add the inputs that close those gaps to the problem's tests"},
       {"--for", "How long to compare the reference with the brute force; 10s by default", "TIME"},
       {"--mutate-for", "How long to try mutants; 10m by default", "TIME"},
       {"--check", "Make only these checks, such as 'solutions,time-limit'", "NAMES", Argument::Times::any},
       {"--seed", "Search other inputs than those of seed 0", "N"}},
      validate};
}

}  // namespace judge::cli
