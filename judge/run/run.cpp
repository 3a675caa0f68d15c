#include "judge/run/run.h"

#include <algorithm>
#include <numeric>

#include "judge/prepare/problem_sources.h"
#include "judge/run/own_input.h"
#include "judge/run/suggestions.h"
#include "judge/support/unicode.h"

namespace judge {
namespace {

struct Entry {
  Solution solution;
  std::optional<std::string> fault;  // the judge's, while building
  std::vector<TestResult> results;   // so far
  size_t next = 0;                   // the first test that has not had its turn
};

// Goes on with an entry's tests.
Judgement judge_up_to(size_t end, bool is_last, Evaluator& evaluator, const PreparedProblem& problem,
                      Entry& entry, const RunOptions& options) {
  if (entry.fault && !problem.fault) {
    Judgement judgement = blank_judgement(problem, entry.solution.name, entry.solution.sources.language->id);
    judgement.message = *entry.fault;
    summarize(problem, judgement);
    return judgement;
  }
  std::vector<size_t> tests(end - entry.next);
  std::iota(tests.begin(), tests.end(), entry.next);
  if (const auto first = options.first_tests.find(entry.solution.name); first != options.first_tests.end())
    std::stable_partition(tests.begin(), tests.end(),
                          [&](size_t test) { return problem.tests[test].name == first->second; });
  Events events = options.events;
  if (std::exchange(entry.next, end) > 0) events.on_start = Events().on_start;
  return evaluator.judge(problem, entry.solution,
                         {.tests = std::move(tests),
                          .earlier = std::move(entry.results),
                          .more_to_come = !is_last,
                          .all = options.all,
                          .keeps_diagnostics = options.keeps_diagnostics,
                          .activity = "running " + fs::path(entry.solution.name).filename().string()},
                         events);
}

// Keeps the unanswered inputs that are asked for, and the patterns that are for tests. Returns whether any
// test is to run.
bool choose_inputs(Problem& problem, Words& patterns) {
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

void add_unjudged(Evaluator& evaluator, const PreparedProblem& prepared, const Solution& solution,
                  const RunOptions& options, Judgement& judgement) {
  if (!solution.build || !solution.build->program || prepared.fault) return;
  if (prepared.tests.empty()) {
    judgement.verdict = Verdict::skipped;
    judgement.message = "no input has an answer, so nothing is judged";
    judgement.score.reset();
  }
  const Call call{.program = solution.build->program,
                  .limits = solution_limits(prepared.limits, solution.sources.sanitize),
                  .keeps_diagnostics = options.keeps_diagnostics};
  for (const PlannedTest& input : prepared.source->unanswered) {
    TestResult& result = judgement.unjudged.emplace_back();
    evaluator.cores.once([&] {
      result = options.terminal ? run_at_terminal(call, options.terminal)
                                : run_on_input(call, *prepared.source, input);
    });
    result.name = input.name;
    result.credit = 0;
    if (result.verdict == Verdict::accepted) result.verdict = Verdict::skipped;
    if (is_failure(result.verdict) && !is_failure(judgement.verdict)) {
      judgement.verdict = result.verdict;
      judgement.message = result.name + ": " + result.message;
    }
  }
}

}  // namespace

std::vector<Judgement> run_solutions(Evaluator& evaluator, Problem problem, PrepareOptions preparation,
                                     const RunOptions& options) {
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
      first.results = judge_up_to(count, false, evaluator, so_far, first, options).tests;
    };
  }
  problem.incomplete.reset();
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
    judgements.push_back(judge_up_to(prepared.tests.size(), true, evaluator, prepared, entry, options));
    add_unjudged(evaluator, prepared, entry.solution, options, judgements.back());
    suggest_flags(problem, entry.solution.sources, judgements.back());
    entry.solution.build.reset();
    options.on_result(judgements.back());
  }
  return judgements;
}

}  // namespace judge
