#include "judge/grade/kept_limit.h"

#include <fmt/core.h>

#include "judge/prepare/codec.h"
#include "judge/prepare/derived_limit.h"

namespace judge {
namespace {

// A store may have results and no limit. Their keys tell which limit they were judged under.
std::optional<Duration> limit_of_results(const Store& store, const PreparedProblem& problem) {
  const std::string& name = problem.source->name;
  for (const std::string& contestant : store.contestants_of(name)) {
    const std::vector<TestResult> results = store.find({contestant, name}).value().tests;
    if (results.empty()) continue;
    Words keys;
    for (const TestResult& result : results) keys.push_back(result.key);
    for (const Duration limit : derivable_limits(*problem.source)) {
      if (result_keys(problem, limit) == keys) return limit;
    }
    break;
  }
  return std::nullopt;
}

}  // namespace

PreparedProblem prepare_for_class(Evaluator& evaluator, const Problem& problem, PrepareOptions options,
                                  Store& store) {
  const std::optional<Store::DerivedLimit> kept = store.derived_limit(problem.name);
  options.kept_limit = [&](const std::string& basis, const PreparedProblem& whole) {
    if (!kept) return limit_of_results(store, whole);
    return kept->basis == basis ? std::optional(kept->time) : std::nullopt;
  };
  PreparedProblem prepared = prepare(evaluator, problem, options);
  if (!prepared.source->has_derived_limit()) return prepared;
  const Store::DerivedLimit now{prepared.source->time_rule.value().basis, prepared.limits.time};
  if (kept && kept->time != now.time) {
    evaluator.notify(
        fmt::format("{}: its tests or accepted solutions have changed, and the time limit that is derived "
                    "from them goes from {} "
                    "to {}; --time-limit sets another",
                    problem.name, to_text(kept->time), to_text(now.time)));
  }
  if (!kept || kept->basis != now.basis) store.set_derived_limit(problem.name, now);
  return prepared;
}

}  // namespace judge
