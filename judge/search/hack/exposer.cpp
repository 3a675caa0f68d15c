#include "judge/search/hack/exposer.h"

#include "judge/search/hack/hack.h"
#include "judge/search/stress/search.h"

namespace judge {

DifferentialTest Exposer::test_of(const Invocation& program) {
  return {.evaluator = evaluator_,
          .problem = prepared_,
          .solution = program,
          .oracle = oracle_,
          .skipped = skipped_,
          .warm = true,
          .inputs_are_assumed = assumed_ != nullptr};
}

std::optional<Counterexample> Exposer::retry(const Invocation& program, const Counterexample& earlier) {
  std::optional<Counterexample> failure = fails_reliably(test_of(program), earlier.input);
  if (failure) failure->recipe = earlier.recipe;
  return failure;
}

std::optional<Counterexample> Exposer::search(const Suspect& suspect, Duration budget, uint64_t seed) {
  // A shorter search would be spent on building the traced copy of the program.
  constexpr Duration kMinGuidedTime = std::chrono::seconds(2);
  const DifferentialTest test = test_of(suspect.invocation);
  StressOptions options{.assumed = assumed_, .seed = seed, .max_time = budget};
  options.vocabulary = vocabulary_of(prepared_, suspect.sources, options);
  const CaseSource cases(evaluator_, *prepared_.source, options);
  StressResult result;
  (budget < kMinGuidedTime ? try_cases : hack)({test, cases, suspect.sources, options}, result);
  cases_ = result.cases;
  if (!result.counterexample) return std::nullopt;
  // An input that exceeds the time limit is not shrunk, because one that only just exceeds it would pass on a
  // faster machine.
  Counterexample found = *result.counterexample;
  if (found.result.verdict == Verdict::time_limit) return found;
  if (rewritten(*cases.description(), found.input))
    minimize(test, cases, result,
             std::clamp<Duration>(budget, std::chrono::seconds(1), std::chrono::seconds(10)));
  if (!fails_reliably(test, result.counterexample->input)) result.counterexample = found;
  if (found.result.verdict == Verdict::wrong_answer) test.cross_check(*result.counterexample);
  return result.counterexample;
}

size_t Exposer::survey(size_t count, const std::function<Suspect(size_t index)>& suspect, Duration budget,
                       uint64_t seed, std::vector<Find>& finds) {
  constexpr Duration kMinShare = std::chrono::milliseconds(200);
  // For each suspect, the number of finds that it has been tried on.
  std::vector<size_t> tried(count);
  // Runs a program on the failing inputs that it has not been given yet, and returns whether it fails one.
  const auto try_finds = [&](size_t index, const Invocation& program) {
    bool is_broken = false;
    for (; tried[index] < finds.size(); ++tried[index]) {
      Find& find = finds[tried[index]];
      const std::optional<Counterexample> failure = retry(program, find.failure);
      if (!failure) continue;
      if (find.broken.empty()) find.failure = *failure;
      find.broken[index] = failure->result.verdict;
      is_broken = true;
    }
    return is_broken;
  };
  const Stopwatch watch;
  size_t fewest_cases = SIZE_MAX;
  for (size_t index = 0; index < count; ++index) {
    const Suspect next = suspect(index);
    if (try_finds(index, next.invocation)) continue;
    const Duration share = (budget - watch.elapsed()) / static_cast<int64_t>(count - index);
    if (const std::optional<Counterexample> failure =
            search(next, std::max(share, kMinShare), seed + index)) {
      finds.push_back({*failure, {{index, failure->result.verdict}}});
      ++tried[index];
    } else {
      fewest_cases = std::min(fewest_cases, cases_);
    }
  }
  for (size_t index = 0; index < count; ++index) {
    if (tried[index] < finds.size()) try_finds(index, suspect(index).invocation);
  }
  return fewest_cases;
}

}  // namespace judge
