#include "judge/commands/run/run.h"

#include <algorithm>
#include <numeric>

#include "judge/commands/run/suggestions.h"
#include "judge/core/prepare/problem_sources.h"
#include "judge/core/support/unicode.h"
#include "judge/service/local_service.h"

namespace judge {
namespace {

// A solution and how far its judging has come. The first solution may be judged in two parts, so that its
// first verdicts appear while the remaining tests are still being generated.
struct Entry {
  Solution solution;
  // The message of a JudgeError that was thrown while the solution was built.
  std::optional<std::string> fault;
  // The results of the first part.
  std::vector<TestResult> results;
  // The index of the first test that no part has covered yet.
  size_t next = 0;
};

// Returns the indices of the entry's remaining tests below `end`. The test named in `first_tests` comes
// first.
std::vector<size_t> tests_up_to(size_t end, const PreparedProblem& problem, const Entry& entry,
                                const RunOptions& options) {
  std::vector<size_t> tests(end - entry.next);
  std::iota(tests.begin(), tests.end(), entry.next);
  if (const auto first = options.first_tests.find(entry.solution.name); first != options.first_tests.end())
    std::stable_partition(tests.begin(), tests.end(),
                          [&](size_t test) { return problem.tests[test].name == first->second; });
  return tests;
}

// Returns the compiled solution, or null if it did not compile or the problem has a fault.
const Program* runnable(const PreparedProblem& problem, const Solution& solution) {
  return solution.build && !problem.fault ? solution.build->program.get() : nullptr;
}

enum class JudgingPart { early, last };

// Judges the entry on its remaining tests below `end`. The last part also runs the inputs that have no
// answer.
Judgement judge_up_to(size_t end, JudgingPart part, Service& service, const PreparedProblem& problem,
                      Entry& entry, const RunOptions& options) {
  const bool is_last = part == JudgingPart::last;
  if (entry.fault && !problem.fault) {
    Judgement judgement = blank_judgement(problem, entry.solution.name, entry.solution.sources.language->id);
    judgement.message = *entry.fault;
    summarize(problem, judgement);
    return judgement;
  }
  Job job{.problem = borrowed(problem),
          .solution = [&] { return entry.solution; },
          .policy = {.tests = tests_up_to(end, problem, entry, options),
                     .earlier = std::move(entry.results),
                     .has_follow_up = !is_last,
                     .all = options.all,
                     .keeps_diagnostics = options.keeps_diagnostics,
                     .activity = "running " + fs::path(entry.solution.name).filename().string()}};
  const Program* program = runnable(problem, entry.solution);
  if (program != nullptr && is_last && !options.terminal) {
    for (const PlannedTest& input : problem.source->unanswered)
      job.custom_runs.inputs.push_back(
          custom_input(*problem.source, input, program->signature().has_value()));
  }
  Events events = options.events;
  // Only the first part announces the start.
  if (entry.next > 0) events.on_start = nullptr;
  entry.next = end;
  return service.judge(std::move(job), std::move(events));
}

// Applies the --test patterns to the inputs that have no answer: it drops those that no pattern selects, and
// removes the patterns that select no real test. Returns whether any real test is left to run.
bool choose_inputs(Problem& problem, Strings& patterns) {
  if (patterns.empty()) return !problem.tests.empty();
  std::set<std::string> chosen;
  std::erase_if(patterns, [&](const std::string& pattern) {
    const std::vector<const PlannedTest*> named = problem.tests_named(pattern);
    if (named.empty() && problem.tests.empty()) throw UserError("no test matches " + quote(pattern));
    for (const PlannedTest* test : named) chosen.insert(test->name);
    return !named.empty() && std::ranges::count(problem.tests, named.front()->name, &PlannedTest::name) == 0;
  });
  std::erase_if(problem.unanswered, [&](const PlannedTest& input) { return !chosen.contains(input.name); });
  return !patterns.empty();
}

// Runs the solution on input typed at the terminal, if the options ask for that, and adds the run to the
// judgement.
void add_typed_run(Evaluator& evaluator, const PreparedProblem& prepared, const Solution& solution,
                   const RunOptions& options, Judgement& judgement) {
  if (!options.terminal || runnable(prepared, solution) == nullptr) return;
  const Invocation invocation{solution.build.value().program,
                              solution_limits(prepared.limits, solution.sources.sanitize)};
  evaluator.cores.run_once(
      [&] { judgement.unjudged.push_back(run_at_terminal(invocation, options.terminal)); });
  judgement.unjudged.back().name = options.only_input.value().name;
  finalize_judgement(prepared, judgement);
}

}  // namespace

std::vector<Judgement> run_solutions(Evaluator& evaluator, Problem problem, PrepareOptions preparation,
                                     const RunOptions& options) {
  LocalService service(evaluator);
  const ProblemSources reader(evaluator.languages, problem);
  std::vector<Entry> entries;
  std::vector<fs::path> folders;
  for (const ProgramFile& file : options.solutions) {
    folders.push_back(file.path.parent_path());
    Sources sources = reader.solution(file, options.solutions);
    options.on_sources(sources);
    if (options.sanitize) sanitize(evaluator, sources);
    entries.push_back({{file.path, std::move(sources)}});
  }
  const HiddenPaths::Handle hidden = evaluator.hide(std::move(folders));
  for (Entry& entry : entries) {
    preparation.alongside.emplace_back([&] {
      try {
        entry.solution.build = evaluator.build(entry.solution.sources);
      } catch (const JudgeError& error) {
        entry.fault = error.what();
      }
    });
  }
  if (options.first_tests.empty()) {
    preparation.on_first_tests = [&](const PreparedProblem& so_far, size_t count) {
      Entry& first = entries.at(0);
      first.results = judge_up_to(count, JudgingPart::early, service, so_far, first, options).tests;
    };
  }
  // A contestant may run a solution on a problem that lacks answers or tests.
  problem.incomplete_error.reset();
  PreparedProblem prepared;
  if (choose_inputs(problem, preparation.test_patterns) && !options.only_input) {
    prepared = prepare(evaluator, problem, preparation);
  } else {
    if (options.only_input) problem.unanswered = {*options.only_input};
    prepared = {.source = std::make_shared<const Problem>(problem),
                .limits = limits_for(problem, preparation),
                .hidden = evaluator.hide(folders_of(problem))};
    preparation.on_limits(prepared);
    evaluator.for_each("compiling", entries.size(), [&](size_t index) { preparation.alongside[index](); });
  }

  std::vector<Judgement> judgements;
  for (Entry& entry : entries) {
    judgements.push_back(
        judge_up_to(prepared.tests.size(), JudgingPart::last, service, prepared, entry, options));
    add_typed_run(evaluator, prepared, entry.solution, options, judgements.back());
    suggest_flags(problem, entry.solution.sources, judgements.back());
    entry.solution.build.reset();
    options.on_result(judgements.back());
  }
  return judgements;
}

}  // namespace judge
