#pragma once

#include "judge/core/prepare/prepare.h"

namespace judge {

struct StressOptions {
  ProgramFile solution;
  bool sanitize = false;
  // Where inputs come from: the generator if there is one, else this description, else the problem's.
  std::optional<ProgramFile> generator;
  std::shared_ptr<const input::Description> input;
  uint64_t seed = 0;
  bool needs_description = false;  // the search cannot work from a generator
  bool only_for_brute = false;     // keep to the brute force's range
  // The search ends at whichever comes first.
  size_t max_cases = SIZE_MAX;
  Duration max_time = Duration::max();
};

struct Counterexample : FailingInput {
  // Of the input before it was made smaller.
  size_t found_size = 0;  // in bytes
  std::optional<input::Recipe> recipe;
};

struct SlowestRun {
  Duration cpu{};
  Blob input;
  std::string made_with;  // the generator's choices, in words
};

struct StressResult {
  bool as_class = false;
  std::optional<std::string> compile_error;
  std::optional<std::string> judge_error;  // a fault of the reference, the generator or the judge
  size_t cases = 0;                        // up to and including the first that failed
  Duration searched{};
  size_t largest_input = 0;
  std::optional<Counterexample> counterexample;
  std::optional<SlowestRun> slowest;  // only a hack has one
  std::vector<std::string> notes;
  bool interrupted = false;
};

struct DifferentialTest;
class CaseSource;

// A solution that is built, and what a search for its failure works with.
struct SearchTarget {
  const DifferentialTest& test;
  const CaseSource& cases;
  const Sources& sources;
  const StressOptions& options;
};

// Keeps `result` up to date, as it may be interrupted.
using Search = void (*)(const SearchTarget& target, StressResult& result);

// The cases in their order. What is found depends on the seed, and not on the number of cores.
void try_cases(const SearchTarget& target, StressResult& result);

// Looks for an input on which the solution fails, and shrinks it. Ctrl-C returns the best so far. Throws
// UserError.
StressResult stress(Evaluator& evaluator, const Problem& problem, PrepareOptions preparation,
                    const StressOptions& options, Search search = try_cases);

}  // namespace judge
