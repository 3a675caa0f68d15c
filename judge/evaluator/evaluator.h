#pragma once

#include <functional>
#include <stop_token>

#include "judge/evaluator/scorer.h"
#include "judge/support/thread_pool.h"

namespace judge {

// Called from any thread as work goes on. `total` is zero if there is nothing to count.
using Progress = std::function<void(std::string_view activity, size_t done, size_t total)>;

struct EvaluatorOptions {
  std::optional<Tier> tier;  // the best that works, if empty
  size_t jobs = 0;           // all physical cores, if zero; never more
  Notify notify = [](const std::string&) {};
  Progress progress = [](std::string_view, size_t, size_t) {};
  std::vector<Yaml> languages;  // changes to the table
};

struct Solution {
  std::string name;
  Sources sources;
  std::optional<Build> build;  // if it has been made already
};

// Which tests a job runs, when it stops, what it keeps, and how it shares the cores.
struct Policy {
  // By their indices, in the order in which to run them. All, if unset.
  std::optional<std::vector<size_t>> tests;
  // The results of an earlier job with the same solution, if this one goes on from there.
  std::vector<TestResult> earlier;
  bool more_to_come = false;  // another job will go on from this one
  // Tests that can change neither verdict nor score are skipped, unless one of these two says otherwise.
  bool all = false;
  std::function<bool(const TestResult&)> stops_after;
  bool reruns = true;        // alone, of results near the time limit that decide something
  bool for_storing = false;  // only the first failures keep their evidence, and a quick build is not cached
  bool keeps_diagnostics =
      false;  // of each test in full: all for the events, and up to a total in the results
  Priority priority = Priority::normal;
  size_t width = SIZE_MAX;  // the most cores at once
  std::string activity;     // to show as progress; none if empty
};

// Called one at a time, from any thread.
struct Events {
  // Once the solution has compiled.
  std::function<void(const Judgement&)> on_start = [](const Judgement&) {};
  // For each of the policy's tests in order, skipped ones too, as soon as its result is final.
  std::function<void(const TestResult&)> on_test = [](const TestResult&) {};
};

// Builds and runs programs for any number of threads at once. A job that fails or is stopped leaves nothing
// behind, and the others go on.
class Evaluator : boost::noncopyable {
 public:
  // Throws UserError if there is no sandbox.
  explicit Evaluator(EvaluatorOptions options);
  ~Evaluator();

  // Compiles, runs and scores. The verdicts do not depend on the number of cores or on other jobs. Throws
  // Interrupted if it is stopped, and JudgeError or MissingToolchain if it cannot compile for a reason that
  // is not the solution's.
  Judgement judge(const PreparedProblem& problem, const Solution& solution, const Policy& policy = {},
                  const Events& events = {}, const std::stop_token& stop = {});
  // Only the running. There is a result for each of the problem's tests; a fault is the verdict JE.
  std::vector<TestResult> run_tests(const PreparedProblem& problem, const Call& solution,
                                    const Policy& policy, const Events& events = {});
  // Only the compiling.
  Build build(const Sources& sources, Caching caching = Caching::on, Priority priority = Priority::normal);

  // Other work on the cores, shown as progress.
  void for_each(std::string_view activity, size_t count, const std::function<void(size_t index)>& work);

  // Keeps these out of every sandbox that is made while the handle lives.
  [[nodiscard]] HiddenPaths::Handle hide(std::vector<fs::path> paths) const {
    return isolation.hidden->hide(std::move(paths));
  }
  void notify(const std::string& message) const { options_.notify(message); }
  void progress(std::string_view activity, size_t done = 0, size_t total = 0) const {
    options_.progress(activity, done, total);
  }

  // In the order of their dependence on each other.
  Cache cache = Cache::for_user();
  const LanguageTable languages;
  const Workspace workspace;
  const Isolation isolation;
  Builder builder;
  // One for each physical core. Every program is started from them, so no more run at once than there are
  // cores.
  ThreadPool cores;

 private:
  EvaluatorOptions options_;
  HiddenPaths::Handle own_folders_;
};

}  // namespace judge
