#pragma once

#include "judge/evaluator/test_set.h"
#include "judge/stress/contest.h"
#include "judge/validate/audit.h"

namespace judge {

// A solution's longest run over some tests.
struct LongestRun {
  Duration cpu{};
  std::string test;
  bool capped = false;  // it was stopped there
  Size memory;          // the most of any run
  std::string failed;   // a test that it failed
};

// The problem under audit, and what the checks share.
struct Subject {
  Subject(Engine& its_engine, const Problem& its_problem, const AuditOptions& its_options)
      : engine(its_engine), problem(its_problem), options(its_options), kit(engine, problem), set(kit, {}) {}

  [[nodiscard]] const std::vector<Test>& tests() const { return set.tests(); }

  // Stops at the first test that takes the call's whole time.
  [[nodiscard]] LongestRun longest_run(const Call& call, const std::vector<const Test*>& tests,
                                       const std::string& activity) const;
  [[nodiscard]] std::vector<const Test*> tests_by_size() const;

  // The simplest input that is found, in some seconds, to fail in the same way.
  [[nodiscard]] Counterexample shrunk(const Contest& contest, Counterexample failure) const;

  Engine& engine;
  const Problem& problem;
  const AuditOptions& options;
  Kit kit;
  TestSet set;
  Audit audit;
  std::string obstacle;  // to all further checks
  std::chrono::steady_clock::time_point answered;
  std::map<const KnownSolution*, std::shared_ptr<const Program>> solutions;
};

// A finding that shows the whole of a failure.
Finding finding_of(const Counterexample& failure, Severity severity, std::string message, std::string advice);

}  // namespace judge
