#include "judge/grading/grade.h"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>

#include "judge/grading/tree_standing.h"
#include "judge/support/parallel.h"

namespace judge {
namespace {

// A package can state a maximum that is less than its tests add up to.
std::optional<std::string> excess_of(const SolutionResult& result) {
  constexpr double kRounding = 1e-4;
  std::vector<GroupScore> scores = result.groups;
  scores.push_back({.name = "the problem", .score = result.score.value(), .max_score = result.max_score});
  for (const GroupScore& each : scores) {
    if (each.max_score > 0 && each.score > each.max_score + kRounding)
      return fmt::format("the score {:g} is above the maximum of {:g} for {}", each.score, each.max_score,
                         each.name);
  }
  return std::nullopt;
}

// Workers take tests in order until one comes near the time limit. Then they pause, and it is run again
// alone.
class Schedule {
 public:
  Schedule(const Trial& trial, const std::vector<Test>& tests, bool all, const std::string& activity)
      : trial_(trial),
        tests_(tests),
        all_(all),
        activity_(activity),
        standing_(fresh_standing(trial.kit.problem, tests)),
        results_(tests.size()) {}

  std::vector<TestResult> run() && {
    while (next_ < tests_.size()) {
      run_workers(std::min(trial_.kit.engine.jobs(), tests_.size() - next_),
                  [&](size_t worker) { work(worker); });
      settle_doubts();
    }
    // A worker may have run a test that one worker alone would have skipped.
    for (size_t index = 0; index < tests_.size(); ++index) {
      if (!all_ && !standing_->matters(index)) results_[index] = {};
      results_[index].name = tests_[index].plan->name;
    }
    return std::move(results_);
  }

 private:
  void work(size_t worker) {
    std::unique_lock lock(mutex_);
    while (next_ < tests_.size() && doubtful_.empty()) {
      const size_t index = next_++;
      if (!all_ && !standing_->matters(index)) continue;
      lock.unlock();
      trial_.kit.engine.progress(activity_, index, tests_.size());
      results_[index] = run_test(trial_, worker, tests_[index]);
      lock.lock();
      if (trial_.is_near_limit(results_[index]) && standing_->matters(index)) {
        doubtful_.push_back(index);
      } else {
        standing_->record(index, mark_of(results_[index]));
      }
    }
  }

  void settle_doubts() {
    std::sort(doubtful_.begin(), doubtful_.end());
    for (const size_t index : doubtful_) {
      TestResult& result = results_[index];
      if (standing_->matters(index)) {
        trial_.kit.engine.progress(activity_ + ", again alone", index, tests_.size());
        run_again(trial_, 0, tests_[index], result);
      }
      standing_->record(index, mark_of(result));
    }
    doubtful_.clear();
  }

  const Trial& trial_;
  const std::vector<Test>& tests_;
  bool all_;
  const std::string& activity_;
  std::mutex mutex_;
  std::unique_ptr<Scorer> standing_;
  std::vector<TestResult> results_;
  std::vector<size_t> doubtful_;
  size_t next_ = 0;
};

}  // namespace

std::unique_ptr<Scorer> fresh_standing(const Problem& problem, const std::vector<Test>& tests) {
  std::vector<size_t> groups;
  std::vector<const PlannedTest*> plans;
  groups.reserve(tests.size());
  plans.reserve(tests.size());
  for (const Test& test : tests) groups.push_back(plans.emplace_back(test.plan)->group);
  if (problem.groups.front().nesting) return std::make_unique<TreeStanding>(problem, std::move(plans));
  return std::make_unique<Standing>(problem.groups, std::move(groups));
}

Mark mark_of(const TestResult& result) {
  return {result.credit, result.verdict == Verdict::accepted, result.points};
}

TestResult run_test(const Trial& trial, size_t worker, const Test& test) {
  try {
    return trial.run(worker, test.stimulus(), test.answer.load());
  } catch (const JudgeError& error) {
    return {.verdict = Verdict::judge_error, .message = error.what()};
  }
}

void run_again(const Trial& trial, size_t worker, const Test& test, TestResult& result) {
  TestResult second = run_test(trial, worker, test);
  // Noise only ever adds time, so the faster run is the truer.
  if (second.usage.cpu < result.usage.cpu) result = std::move(second);
  result.rerun = true;
}

bool calls_for_notes(const SolutionResult& result, bool looks_like_class) {
  if (result.verdict != Verdict::wrong_answer) return false;
  const std::shared_ptr<const Evidence>& evidence = result.first_failure()->evidence;
  return looks_like_class || (evidence && evidence->output.total_lines == 0);
}

std::vector<TestResult> run_tests(const Trial& trial, const std::vector<Test>& tests, bool all,
                                  const std::string& activity) {
  return Schedule(trial, tests, all, activity).run();
}

void summarize(const Problem& problem, const std::vector<Test>& tests, SolutionResult& result) {
  const std::unique_ptr<Scorer> standing = fresh_standing(problem, tests);
  const TestResult* decisive = result.first_failure();
  for (size_t index = 0; index < result.tests.size(); ++index) {
    const TestResult& test = result.tests[index];
    if (test.verdict == Verdict::skipped) continue;
    // A score that hangs on a test the judge could not run is unknown.
    if (test.verdict == Verdict::judge_error && decisive->verdict != Verdict::judge_error &&
        standing->matters(index))
      decisive = &test;
    standing->record(index, mark_of(test));
  }
  if (decisive != nullptr) {
    result.verdict = decisive->verdict;
    result.message = decisive->name + ": " + decisive->message;
  }
  result.max_score = standing->max_score();
  result.groups = standing->group_scores();
  if (result.verdict == Verdict::judge_error || !problem.has_scores) return;
  result.score = standing->score();
  if (const std::optional<std::string> excess = excess_of(result)) {
    result.verdict = Verdict::judge_error;
    result.message = *excess;
    result.score.reset();
  }
}

}  // namespace judge
