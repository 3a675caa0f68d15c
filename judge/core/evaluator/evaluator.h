#pragma once

#include <functional>
#include <stop_token>

#include "judge/core/evaluator/test_loop.h"
#include "judge/core/support/scheduler.h"

namespace judge {

struct EvaluatorOptions {
  std::optional<Tier> tier;  // the best that works, if empty
  size_t jobs = 0;           // all physical cores, if zero; never more
  Notify notify = [](const std::string&) {};
  Progress progress = [](std::string_view, size_t, size_t) {};
  std::vector<Yaml> languages;  // changes to the table
};

// This machine's means to build and run programs, for any number of threads at once. Work that fails or is
// stopped leaves nothing behind, and other work goes on.
class Evaluator : boost::noncopyable {
 public:
  // Throws UserError if there is no sandbox.
  explicit Evaluator(EvaluatorOptions options);
  ~Evaluator();

  // Runs a built solution, and returns a result for each of the problem's tests. See TestLoop.
  std::vector<TestResult> run_tests(const PreparedProblem& problem, const Invocation& solution,
                                    const TestPolicy& policy, const StopRule& stops_after = {});
  // Compiles on one of the cores.
  Build build(const Sources& sources, Caching caching = Caching::on, const Requester& claim = {});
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
  Scheduler cores;

 private:
  EvaluatorOptions options_;
  HiddenPaths::Handle own_folders_;
};

}  // namespace judge
