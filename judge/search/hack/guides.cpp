#include "judge/search/hack/guides.h"

#include "judge/search/stress/answer_seeking.h"

namespace judge {

void Guides::build_for_solution() {
  if (!Tracer::supports(*target_.test.problem.source, *target_.sources.language)) return;
  solution_.set(Tracer::build(target_.test, target_.test.solution, target_.sources));
  has_failed_ = solution() == nullptr;
}

void Guides::build_for_reference() {
  const std::optional<ProblemProgram>& reference = target_.test.problem.programs.reference;
  // Starting Java twice more for each case would cost more than its trace gains.
  if (reference && Tracer::supports(*target_.test.problem.source, *reference->sources().language) &&
      reference->sources().language->syntax != Syntax::java)
    reference_.set(Tracer::build(target_.test, reference->invocation(), reference->sources()));
}

Trace Guides::trace(const Blob& input, const Observation& observation) {
  // Tracing makes a program several times slower, so a program that is slow already is not traced.
  constexpr Duration kMaxSolutionTime = std::chrono::milliseconds(80);
  constexpr Duration kMaxReferenceTime = std::chrono::milliseconds(15);
  // Each source of sites gets a range of its own.
  constexpr uint64_t kReferenceSites = uint64_t{1} << 20U;
  constexpr uint64_t kAnswerSites = 2 * kReferenceSites;
  constexpr uint64_t kMaxKindsOfAnswer = 32;
  Trace trace;
  if (solution() != nullptr && observation.cpu <= kMaxSolutionTime) trace = solution()->run(input);
  if (!observation.answer) return trace;
  trace.edges.emplace_back(kAnswerSites + kind_of_answer(*observation.answer) % kMaxKindsOfAnswer, 1);
  if (reference_.get() == nullptr || observation.answer_time > kMaxReferenceTime) return trace;
  const Trace of_reference = reference_.get()->run(input);
  for (const auto& [site, count] : of_reference.edges)
    trace.edges.emplace_back(kReferenceSites + site, count);
  for (const auto& [site, left, right] : of_reference.comparisons)
    trace.comparisons.push_back({kReferenceSites + site, left, right});
  return trace;
}

}  // namespace judge
