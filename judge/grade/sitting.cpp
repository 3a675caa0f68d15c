#include "judge/grade/sitting.h"

#include <algorithm>

#include "judge/evaluator/grade.h"

namespace judge {
namespace {

// Excerpts are most of a record's size, so only the first failures keep theirs.
class EvidenceRation {
 public:
  void apply(const Test& test, TestResult& result) {
    size_t& left = test.plan->is_example ? examples_ : others_;
    result.remarks.clear();
    if (left == 0) result.evidence.reset();
    if (result.evidence) --left;
  }

 private:
  size_t examples_ = 10;
  size_t others_ = 3;
};

// Runs again, alone, the tests near the time limit on which the verdict or score hangs.
void settle_doubts(const Venue& venue, const Seat& seat, const Trial& trial, Task& task) {
  const std::unique_ptr<Scorer> standing = fresh_standing(venue.kit.problem, venue.tests);
  std::unique_lock<std::shared_mutex> alone;
  for (size_t i = 0; i < task.tests.size(); ++i) {
    const size_t index = task.tests[i];
    TestResult& result = task.record.tests[i].result;
    if (trial.is_near_limit(result) && standing->matters(index)) {
      if (!alone) alone = seat.cores.take_all();
      const bool rationed = result.verdict != Verdict::accepted && !result.evidence;
      const Verdict first = result.verdict;
      run_again(trial, seat.worker, venue.tests[index], result);
      if (rationed && result.verdict == first) result.evidence.reset();
    }
    standing->record(index, mark_of(result));
  }
}

}  // namespace

Record sit(const Venue& venue, const Seat& seat, Task task) {
  const size_t count = venue.tests.size();
  if (std::any_of(task.tests.begin(), task.tests.end(), [&](size_t index) { return index >= count; }))
    throw JudgeError("a job asks for a test that its problem does not have");
  Builder& builder = venue.kit.engine.builder;
  Record& record = task.record;
  record.worker = seat.machine;
  record.toolchain_key = builder.toolchain_key(*task.sources.language);
  Build build = [&] {
    const auto shared = seat.cores.share();
    return builder.build(task.sources, Caching::if_slow);
  }();
  if (!build.program) {
    record.compile_error = std::move(build.message);
    record.compiler_was_stopped = build.was_stopped;
    record.tests.clear();
    return std::move(record);
  }
  record.as_class = build.program->signature().has_value();
  record.notes = std::move(build.notes);

  const Trial trial{venue.kit, {std::move(build.program), solution_limits(venue.limits)}};
  EvidenceRation ration;
  for (size_t i = 0; i < task.tests.size(); ++i) {
    const Test& test = venue.tests[task.tests[i]];
    const auto shared = seat.cores.share();
    record.tests[i].worker = seat.machine;
    ration.apply(test, record.tests[i].result = run_test(trial, seat.worker, test));
  }
  settle_doubts(venue, seat, trial, task);
  return std::move(record);
}

}  // namespace judge
