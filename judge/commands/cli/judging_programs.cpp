#include "judge/commands/cli/judging_programs.h"

#include <algorithm>

#include "judge/core/formats/beside.h"
#include "judge/core/formats/plain_folder.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"

namespace judge::cli {
namespace {

bool uses_named_files(const Problem& problem) {
  return problem.settings && !(problem.settings->input_file.empty() && problem.settings->output_file.empty());
}

void use_checker(const fs::path& checker, Problem& problem) {
  problem.replace_comparison({});
  problem.checkers = {{checker}};
}

void use_interactor(const fs::path& interactor, Problem& problem) {
  problem.type = task::Interactive{{interactor}};
  if (problem.format == Format::plain) judge_unanswered_inputs(problem);
}

void use_interactor_flag(const ParsedArguments& arguments, const fs::path& interactor, Problem& problem) {
  const bool is_replaceable = std::holds_alternative<task::Batch>(problem.type) ||
                              std::holds_alternative<task::Interactive>(problem.type);
  if (!is_replaceable || problem.max_passes() > 1 || uses_named_files(problem))
    throw UserError({kInteractor.name},
                    "it needs a problem whose solution runs once, on the standard streams");
  if (arguments.has(kTolerance.name) || comparison_named(arguments.text(kChecker.name).value_or("")))
    throw UserError({kInteractor.name}, "the interactor gives the verdict, so there is no output to compare");
  problem.replace_comparison({});
  use_interactor(interactor, problem);
}

// A file called check.py is often the user's own test script, which would exit with 0 and so accept every
// output. A checker reads the files that its arguments name, and starts no programs.
bool looks_like_checker(const fs::path& file) {
  const std::string text = decode_text(read_file(file, kMaxSourceSize));
  const auto has_any = [&](const Strings& parts) {
    return std::ranges::any_of(parts, [&](const std::string& part) { return contains(text, part); });
  };
  return has_any({"registerTestlibCmd"}) ||
         (has_any({"argv[2]", "argv[1:", "= sys.argv", "= argv", "args[1]", "Args[2]"}) &&
          !has_any({"subprocess", "system(", "popen("}));
}

}  // namespace

void use_program_flags(const ParsedArguments& arguments, Problem& problem) {
  const std::optional<std::string> checker = arguments.text(kChecker.name);
  if (checker && arguments.has(kTolerance.name)) throw UserError("give either --checker or --tolerance");
  if (const std::optional<std::string> interactor = arguments.text(kInteractor.name)) {
    use_interactor_flag(arguments, *interactor, problem);
  } else if (checker && problem.is_conversation()) {
    throw UserError("--checker cannot replace the programs that judge a conversation");
  }
  if (!checker) return;
  if (const std::optional<Comparison> comparison = comparison_named(*checker)) {
    problem.replace_comparison(*comparison);
  } else {
    use_checker(*checker, problem);
  }
}

void use_programs_beside(Context& context, const fs::path& source, Problem& problem) {
  const ParsedArguments& arguments = context.arguments;
  // A problem file from `judge listen` has only samples too. One with programs of its own is a setter's.
  const bool has_only_samples =
      !problem.package && problem.programs().empty() && problem.function() == nullptr;
  const bool is_plain = problem.format == Format::plain || has_only_samples;
  // With --gradescope the files beside the source are a student's, and must not decide the verdict.
  if (!is_plain || arguments.has("--gradescope")) return;
  const bool compares_output = arguments.has(kTolerance.name) || arguments.has("--ignore-case") ||
                               comparison_named(arguments.text(kChecker.name).value_or(""));
  if (compares_output) return;
  const LanguageTable languages = LanguageTable::load();
  if (!arguments.has(kInteractor.name) && !uses_named_files(problem)) {
    if (const std::optional<fs::path> interactor = program_beside(source, "interactor", languages)) {
      context.status.note("using the interactor " + interactor->native());
      use_interactor(*interactor, problem);
    }
  }
  if (arguments.has(kChecker.name)) return;
  if (const std::optional<fs::path> checker = program_beside(source, "check", languages)) {
    if (!looks_like_checker(*checker))
      return context.status.note(
          checker->native() +
          " does not look like a testlib checker, so it is not used; --checker uses it anyway");
    context.status.note("using the checker " + checker->native());
    use_checker(*checker, problem);
  }
}

}  // namespace judge::cli
