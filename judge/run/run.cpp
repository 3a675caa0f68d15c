#include "judge/run/run.h"

#include <numeric>

#include "judge/prepare/problem_sources.h"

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
  Events events = options.events;
  if (std::exchange(entry.next, end) > 0) events.on_start = Events().on_start;
  return evaluator.judge(problem, entry.solution,
                         {.tests = std::move(tests),
                          .earlier = std::move(entry.results),
                          .more_to_come = !is_last,
                          .all = options.all,
                          .activity = "running " + fs::path(entry.solution.name).filename().string()},
                         events);
}

}  // namespace

std::vector<Judgement> run_solutions(Evaluator& evaluator, const Problem& problem, PrepareOptions preparation,
                                     const RunOptions& options) {
  const ProblemSources reader(evaluator.languages, problem);
  std::vector<Entry> entries;
  std::vector<fs::path> folders;
  for (const ProgramFile& file : options.solutions) {
    folders.push_back(file.path.parent_path());
    Sources sources = reader.solution(file, options.solutions);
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
  preparation.on_first_tests = [&](const PreparedProblem& so_far, size_t count) {
    Entry& first = entries.at(0);
    first.results = judge_up_to(count, false, evaluator, so_far, first, options).tests;
  };
  const PreparedProblem prepared = prepare(evaluator, problem, preparation);

  std::vector<Judgement> judgements;
  for (Entry& entry : entries) {
    judgements.push_back(judge_up_to(prepared.tests.size(), true, evaluator, prepared, entry, options));
    entry.solution.build.reset();
    options.on_result(judgements.back());
  }
  return judgements;
}

}  // namespace judge
