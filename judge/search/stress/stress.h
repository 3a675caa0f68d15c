#pragma once

#include "judge/core/prepare/prepare.h"
#include "judge/core/problem/assumed_input.h"
#include "judge/search/stress/vocabulary.h"

namespace judge {

struct StressOptions {
  ProgramFile solution;
  bool sanitize = false;
  // Inputs come from `generator` if it is set, or else from the description `input`, or else from the
  // problem's own description.
  std::optional<ProgramFile> generator;
  std::shared_ptr<const input::Description> input;
  // If there is no other source of inputs, stress() calls this to infer one, and stores the result in
  // `assumed`. The description has to accept `more_tests` too. A search for students leaves this empty,
  // because what is inferred may reveal hidden tests.
  std::function<AssumedInput(const PreparedProblem& prepared, const std::vector<Blob>& more_tests)>
      assume_input;
  std::shared_ptr<const AssumedInput> assumed;
  // The words and numbers that inputs should use, or null. stress() collects them, from `statement` too. A
  // search for students leaves this null, because the inputs would reveal what the reference spells out.
  std::shared_ptr<const Vocabulary> vocabulary;
  std::string statement;
  uint64_t seed = 0;
  // Whether all inputs have to stay within the brute force's range.
  bool only_for_brute = false;
  // The search ends when it reaches either of these two limits.
  size_t max_cases = SIZE_MAX;
  Duration max_time = Duration::max();
};

// A failing input, and how the search came by it.
struct Counterexample : FailingInput {
  // The size in bytes of the input as it was found, before it was shrunk.
  size_t found_size = 0;
  // The recipe that generates the input as it was found, if there is one.
  std::optional<input::Recipe> recipe;
  // Whether the input comes from an inferred description, and no validator has checked it.
  bool is_unverified = false;
};

// The inputs from an inferred description on which one of the problem's own programs failed. They probably
// break a rule that the description lacks.
struct DoubtfulInputs {
  size_t count = 0;
  // The smallest of them, and what failed on it.
  std::string smallest;
  std::string reason;
};

struct SlowestRun {
  Duration cpu{};
  Blob input;
  // The shapes that the input was generated with, as text for the report.
  std::string made_with;
};

struct StressResult {
  bool as_class = false;
  std::optional<std::string> compile_error;
  // The message of a failure of the reference, the generator or the judge.
  std::optional<std::string> judge_error;
  // The number of cases tried, up to and including the first that failed.
  size_t cases = 0;
  Duration searched{};
  size_t largest_input = 0;
  std::optional<Counterexample> counterexample;
  // Only the hack search records the slowest run.
  std::optional<SlowestRun> slowest;
  DoubtfulInputs doubtful;
  std::vector<std::string> notes;
  bool interrupted = false;
};

struct DifferentialTest;
class CaseSource;

// Everything that a search works with: the built solution with its oracle, the source of inputs, and the
// options.
struct SearchTarget {
  const DifferentialTest& test;
  const CaseSource& cases;
  const Sources& sources;
  const StressOptions& options;
};

// Collects the vocabulary of a solution, of the problem's programs, and of its statement and samples.
std::shared_ptr<const Vocabulary> vocabulary_of(const PreparedProblem& prepared, const Sources& solution,
                                                const StressOptions& options);

// A strategy for finding a failing input. It must keep `result` up to date, because it may be interrupted.
using Search = void (*)(const SearchTarget& target, StressResult& result);

// The search of `judge stress`, which tries the target's cases in order. What it finds depends on the seed,
// and not on the number of cores.
void try_cases(const SearchTarget& target, StressResult& result);

// Looks for an input on which the solution fails, and shrinks it. Ctrl-C returns the best so far. Throws
// UserError.
StressResult stress(Evaluator& evaluator, const Problem& problem, PrepareOptions preparation,
                    const StressOptions& options, Search search = try_cases);

}  // namespace judge
