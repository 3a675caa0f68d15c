#include "judge/core/evaluator/evaluator.h"

#include <fmt/core.h>

#include <algorithm>

#include "judge/core/sandbox/inherited_limits.h"
#include "judge/core/sandbox/probe.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/text.h"

namespace judge {
Evaluator::Evaluator(EvaluatorOptions options)
    : languages(LanguageTable::load(options.languages)),
      isolation(choose_isolation(options.tier, workspace)),
      builder(languages, isolation, workspace, cache, options.notify),
      cores(std::min(options.jobs == 0 ? SIZE_MAX : options.jobs, physical_cores())),
      options_(std::move(options)),
      hidden_folders_(hide({home_folder(), cache.folder(), share_folder()})) {
  for (const std::string& warning : lift_inherited_limits()) notify(warning);
  if (is_gvisor()) {
    notify(
        "this is gVisor, which slows programs down and only estimates their time and memory, so do not rely "
        "on a verdict about either");
  }
  if (options_.jobs > cores.thread_count()) {
    notify(fmt::format("using {}, one for each physical core: more would distort the times",
                       pluralize(cores.thread_count(), "job")));
  }
}

Evaluator::~Evaluator() {
  if (const std::optional<std::string> failure = cache.write_failure())
    notify("the cache was not updated: " + *failure);
}

std::vector<TestResult> Evaluator::run_tests(const PreparedProblem& problem, const Invocation& solution,
                                             const TestPolicy& policy, const StopRule& stops_after) {
  TestLoop loop(problem, solution, policy, {.stops_after = stops_after, .progress = options_.progress});
  cores.run([&] { return loop.next_stage(); });
  return loop.take_results();
}

Build Evaluator::build(const Sources& sources, Caching caching, const Requester& requester) {
  Build built;
  cores.run(Stage::once([&] { built = builder.build(sources, caching, requester.owner); },
                        Stage::Kind::long_running),
            requester);
  return built;
}

void Evaluator::for_each(std::string_view activity, size_t count, const std::function<void(size_t)>& work) {
  cores.for_each(count, [&](size_t index) {
    progress(activity, index, count);
    work(index);
  });
}

}  // namespace judge
