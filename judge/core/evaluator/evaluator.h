#pragma once

#include <functional>
#include <stop_token>

#include "judge/core/evaluator/test_loop.h"
#include "judge/core/support/scheduler.h"

namespace judge {

// The settings of an Evaluator.
struct EvaluatorOptions {
  // The sandbox tier to use. By default it is the strongest tier that works on this machine.
  std::optional<Tier> tier;
  // How many programs may run at once. Zero means one for each physical core, which is also the maximum.
  size_t jobs = 0;
  Notify notify = [](const std::string&) {};
  Progress progress = [](std::string_view, size_t, size_t) {};
  // The user's changes to the built-in language table.
  std::vector<Yaml> languages;
};

// Everything that is needed to build and run programs on this machine. Any number of threads may use one
// Evaluator. Work that fails or is interrupted leaves nothing behind, and does not affect other work.
class Evaluator : boost::noncopyable {
 public:
  // Throws UserError if no sandbox is available.
  explicit Evaluator(EvaluatorOptions options);
  ~Evaluator();

  // Runs a built solution, and returns a result for each of the problem's tests. See TestLoop.
  std::vector<TestResult> run_tests(const PreparedProblem& problem, const Invocation& solution,
                                    const TestPolicy& policy, const StopRule& stops_after = {});
  // Compiles the sources on one of the scheduler's cores.
  Build build(const Sources& sources, Caching caching = Caching::on, const Requester& requester = {});
  // Calls `work` for each index below `count`, in parallel on the cores, and reports progress under the name
  // `activity`.
  void for_each(std::string_view activity, size_t count, const std::function<void(size_t index)>& work);

  // Hides the paths from every sandbox that is created while the returned handle lives.
  [[nodiscard]] HiddenPaths::Handle hide(std::vector<fs::path> paths) const {
    return isolation.hidden->hide(std::move(paths));
  }
  void notify(const std::string& message) const { options_.notify(message); }
  void progress(std::string_view activity, size_t done = 0, size_t total = 0) const {
    options_.progress(activity, done, total);
  }

  // The order of these members matters, because later ones are constructed from earlier ones.
  Cache cache = Cache::for_user();
  const LanguageTable languages;
  const Workspace workspace;
  const Isolation isolation;
  Builder builder;
  // The scheduler has one thread for each physical core. Every program is started from one of its threads, so
  // no more programs run at once than there are cores.
  Scheduler cores;

 private:
  EvaluatorOptions options_;
  // This handle hides the user's home folder, the cache and the judge's data from every sandbox.
  HiddenPaths::Handle hidden_folders_;
};

}  // namespace judge
