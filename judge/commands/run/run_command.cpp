#include "judge/commands/run/run.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>

#include "judge/commands/cli/command.h"
#include "judge/commands/cli/judging_programs.h"
#include "judge/commands/run/run_json.h"
#include "judge/commands/run/run_stdin.h"
#include "judge/commands/run/run_text.h"
#include "judge/commands/run/watch.h"
#include "judge/core/formats/beside.h"
#include "judge/core/formats/load.h"
#include "judge/core/sandbox/probe.h"
#include "judge/core/support/shown_paths.h"
#include "judge/core/support/text.h"
#include "judge/core/support/unicode.h"
#include "judge/render/gradescope.h"
#include "judge/render/junit.h"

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

// Checks the --junit and --gradescope files before any work is done. Throws UserError if a file cannot be
// written, or would overwrite the problem, one of its programs or a solution.
void check_report_files(const ParsedArguments& arguments, const Problem& problem, const Strings& solutions) {
  if (arguments.has("--gradescope") && solutions.size() > 1)
    throw UserError({"--gradescope"}, "its file holds the result of one solution, and several are given");
  if (arguments.has("--gradescope") && arguments.has("--test"))
    throw UserError({"--gradescope"},
                    "its score has to come from all the tests, so it cannot be combined with --test");
  std::set<fs::path> files_in_use{real_path(problem.file)};
  for (const std::string& solution : solutions) files_in_use.insert(real_path(solution));
  for (const ProgramFile& program : problem.programs()) files_in_use.insert(real_path(program.path));
  for (const char* option : {"--junit", "--gradescope"}) {
    const std::optional<fs::path> file = arguments.text(option);
    if (!file) continue;
    if (!file->has_filename() || is_folder(*file))
      throw UserError({option}, "expected a file's name, found " + quote(file->native()));
    if (!files_in_use.insert(real_path(*file)).second)
      throw UserError({*file}, fmt::format("{} would replace this file, which is in use", option));
    create_folder(file->parent_path());
  }
}

void write_report(const fs::path& file, std::string_view text) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(file, ignored);
  if (!fs::exists(status) || fs::is_regular_file(status))
    return replace_file(file, without_hidden_prefixes(text));
  // A device or a symbolic link, such as /dev/stdout, must be written to rather than replaced.
  const Fd opened(::open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!opened || !write_all(opened.get(), without_hidden_prefixes(text)))
    throw_system_error("cannot write " + file.native());
}

std::string heading_of(const Context& context, const PreparedProblem& prepared, Tier tier) {
  std::string heading =
      fmt::format("{}: {}, isolation {}\n", context.paint.bold(printable_line(prepared.source->title)),
                  render_limits(prepared.limits), name_of(tier));
  if (prepared.source->has_derived_limit())
    heading += "The time limit is derived from the package's solutions.\n";
  if (context.arguments.has("--sanitize")) heading += "Sanitized programs get wider limits.\n";
  if (context.arguments.has("--test")) heading += "Only the tests chosen with --test are run and scored.\n";
  return heading;
}

// The state of one `judge run` command. With --watch, it judges again after every change.
class Session {
 public:
  explicit Session(Context& context)
      : context_(context), arguments_(context.arguments), solutions_(arguments_.all("PATHS")) {
    if (!is_source(solutions_.front())) {
      problem_ = solutions_.front();
      solutions_.erase(solutions_.begin());
    }
    if (solutions_.empty())
      throw UserError("SOLUTION is required after " + quote(*problem_) + "; see 'judge run --help'");
    if (!arguments_.has("--stdin")) return;
    for (const char* flag : {"--test", "--junit", "--gradescope"}) {
      if (arguments_.has(flag))
        throw UserError({"--stdin"},
                        fmt::format("it judges nothing, so it cannot be combined with {}", flag));
    }
    if (solutions_.size() > 1) throw UserError({"--stdin"}, "it runs one solution, and several are given");
    if (arguments_.text("--stdin") == "-" && arguments_.has("--watch"))
      throw UserError({"--stdin"}, "--watch has to read the input again, so it needs a file");
  }

  Exit judge_once() {
    RunOptions options{.all = arguments_.has("--all"),
                       .sanitize = arguments_.has("--sanitize"),
                       .keeps_diagnostics = arguments_.has("--stderr"),
                       .first_tests = failures_};
    EvaluatorOptions evaluation = context_.evaluator_options();
    Problem problem = load();
    check_report_files(arguments_, problem, solutions_);
    // Overwrite an old results file now, so that its score is not mistaken for this run's if this run fails.
    if (const auto file = arguments_.text("--gradescope");
        file && fs::is_regular_file(fs::symlink_status(*file)))
      write_report(*file, gradescope_json(problem, {}));
    // A student's score has to come from all the tests.
    if (arguments_.has("--gradescope") && problem.incomplete_error)
      throw UserError(*problem.incomplete_error);
    size_t ignoring_case = 0;
    for (const fs::path path : solutions_) {
      const Config config = context_.config(path.parent_path());
      for (const std::string& file : config.files) watch(file);
      if (config.ignore_case) ++ignoring_case;
      if (options.solutions.empty()) problem.share_libraries(config.setup.folders);
      evaluation.languages.insert(evaluation.languages.end(), config.languages.begin(),
                                  config.languages.end());
      options.solutions.push_back(context_.user_solution(find_solution(problem, path), config));
    }
    if (ignoring_case == solutions_.size()) {
      problem.ignore_case();
    } else if (ignoring_case > 0) {
      context_.status.note("'ignore_case' is not used, as it is set for only some of the solutions");
    }
    options.on_sources = [&](const Sources& sources) {
      for (const auto& origin : sources.origins) watch(origin.second);
    };
    // A config file's languages may have changed since the last run, so the evaluator is reused only if
    // neither run has any.
    const bool has_config_languages = !evaluation.languages.empty();
    if (had_config_languages_ || has_config_languages) evaluator_.reset();
    had_config_languages_ = has_config_languages;
    Evaluator& evaluator = evaluator_ ? *evaluator_ : evaluator_.emplace(std::move(evaluation));
    if (arguments_.has("--watch")) evaluator.builder.keep_compilers();
    return arguments_.has("--stdin") ? run_on_stdin(context_, evaluator, problem, std::move(options))
                                     : judge_tests(evaluator, problem, std::move(options));
  }

  [[noreturn]] void judge_on_every_save() {
    for (const fs::path path : solutions_) {
      watch(path);
      watch(real_path(path).parent_path());
    }
    bool is_first = true;
    watch_.repeat([&] {
      if (is_terminal(STDOUT_FILENO) && !context_.json()) context_.print("\x1b[H\x1b[2J");
      try {
        judge_once();
      } catch (const UserError& error) {
        // An error without a line on the first run is about the command line, which saving a file cannot fix.
        if (is_first && !error.has_line) throw;
        if (error.file) watch(*error.file);
        context_.print_error(error);
      } catch (const JudgeError& error) {
        context_.print_error(error);
      }
      is_first = false;
      context_.status.note("watching for changes; Ctrl-C stops");
    });
  }

 private:
  // Returns whether the first argument is a solution's source file rather than a problem.
  [[nodiscard]] bool is_source(const fs::path& path) const {
    if (is_folder(path) || has_item({"", ".yaml", ".yml", ".xml", ".zip"}, path.extension().native()))
      return false;
    return (solutions_.size() == 1 && entry_exists(path)) ||
           LanguageTable::load().find_for_file(path) != nullptr;
  }

  void watch(const fs::path& path) {
    if (arguments_.has("--watch")) watch_.add(path);
  }

  Problem load() {
    if (problem_ && !is_folder(*problem_)) watch(*problem_);
    if (const auto file = arguments_.text("--stdin")) watch(*file);
    // Read the solution only to report a missing or unreadable file before we look for a problem beside it.
    if (!problem_) read_file(solutions_.front(), kMaxSourceSize);
    std::optional<Problem> problem =
        problem_ ? load_problem(*problem_) : load_problem_beside(solutions_.front(), LanguageTable::load());
    if (!problem && !arguments_.has("--stdin")) {
      throw UserError(
          {solutions_.front()},
          "there is no problem.yaml beside it, and no samples such as 1.in with 1.out; name the PROBLEM "
          "first, or give an input with --stdin");
    }
    if (!problem) return context_.with_flags({});
    if (arguments_.has("--watch")) watch_.add(*problem);
    if (problem->tests.empty() && problem->unanswered.empty() && !arguments_.has("--stdin"))
      throw UserError({problem->file},
                      "there are no tests: add tests/1.in with tests/1.ans, or type an input with --stdin -" +
                          (problem->notices.empty() ? "" : "\n  " + join(problem->notices, "\n  ")));
    Problem adjusted = context_.with_flags(std::move(*problem));
    if (!problem_ && !arguments_.has("--stdin")) use_programs_beside(context_, solutions_.front(), adjusted);
    // The checker or the interactor may have changed above.
    if (arguments_.has("--watch")) watch_.add(adjusted);
    return adjusted;
  }

  Exit judge_tests(Evaluator& evaluator, const Problem& problem, RunOptions options) {
    PrepareOptions preparation = context_.prepare_options();
    preparation.test_patterns = arguments_.all("--test");
    std::shared_ptr<const Problem> judged;
    ProblemLimits limits;
    std::string heading;
    preparation.on_limits = [&](const PreparedProblem& prepared) {
      judged = prepared.source;
      limits = prepared.limits;
      heading = heading_of(context_, prepared, evaluator.isolation.tier);
    };
    size_t finished = 0;
    SolutionText text(context_.paint);
    if (!context_.json()) {
      options.events.on_start = [&](const Judgement& result) {
        context_.print(std::exchange(heading, "") + text.start(result));
      };
      options.events.on_test = [&](const TestResult& test) { context_.print(text.add(test)); };
      options.on_result = [&](const Judgement& result) {
        Strings words{"run", solutions_.at(finished++)};
        if (problem_) words.insert(words.begin() + 1, *problem_);
        Strings repeated = solution_options();
        repeated.insert(repeated.begin(), {kChecker.name, kInteractor.name});
        const std::string command = context_.command_line(words, repeated);
        context_.print(std::exchange(heading, "") + text.finish(result, command, failures_[result.solution]));
      };
    }
    const std::vector<Judgement> results = run_solutions(evaluator, problem, preparation, options);
    remember_failures(results);
    if (const auto file = arguments_.text("--junit")) write_report(*file, junit_xml(results));
    if (const auto file = arguments_.text("--gradescope"))
      write_report(*file, gradescope_json(*judged, results.front()));
    if (context_.json()) {
      context_.print(run_json(*judged, limits, evaluator.isolation.tier, results));
    } else if (results.size() > 1) {
      context_.print(render_overview(results, context_.paint));
    }
    return exit_for(results);
  }

  // Chooses the test that each solution runs first next time. The choice is kept until that test passes, even
  // across a compile error.
  void remember_failures(const std::vector<Judgement>& results) {
    for (const Judgement& result : results) {
      std::string& name = failures_[result.solution];
      const auto previous = std::ranges::find(result.tests, name, &TestResult::name);
      if (previous != result.tests.end() && previous->verdict != Verdict::accepted) continue;
      name = result.first_failure() != nullptr ? result.first_failure()->name : "";
    }
  }

  Context& context_;
  const ParsedArguments& arguments_;
  std::optional<std::string> problem_;
  Strings solutions_;
  // Maps each solution to the name of the test that it last failed.
  Variables failures_;
  Watch watch_;
  std::optional<Evaluator> evaluator_;
  bool had_config_languages_ = false;
};

Exit run(Context& context) {
  Session session(context);
  if (context.arguments.has("--watch")) session.judge_on_every_save();
  return session.judge_once();
}

}  // namespace

Command run_command() {
  return {
      "run",
      with_solution_arguments(
          {{"PATHS", "[PROBLEM] SOLUTION...: without a PROBLEM, it is the one beside the first source file",
            "", Argument::Arity::at_least_once},
           {"--all", "Go on after a failure"},
           {"--test", "Run only the tests that match, such as 'main/00*' or 2.in, or a group", "GLOB",
            Argument::Arity::any},
           kChecker,
           kInteractor,
           kSeedFile,
           {"--watch", "Judge again on every save"},
           {"--stdin", "Run on this input and print the output; - for a pipe or the terminal", "FILE"},
           {"--stderr", "Show all of standard error, also for tests that pass"},
           {"--junit", "Also write the results as JUnit XML", "FILE"},
           {"--gradescope", "Also write Gradescope's results.json, for one solution", "FILE"}}),
      run};
}

}  // namespace judge::cli
