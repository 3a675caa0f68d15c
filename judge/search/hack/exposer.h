#pragma once

#include "judge/search/stress/case_source.h"

namespace judge {

// A built program that passes a problem's tests, and may still be wrong.
struct Suspect {
  Sources sources;
  Invocation invocation;
};

// An input, and the verdict of each suspect that fails on it, by the suspect's index.
struct Find {
  Counterexample failure;
  std::map<size_t, Verdict> broken;
};

// Looks for the tests that a problem lacks, by hacking one suspect after another. A failure counts only if it
// recurs, because an input that fails only sometimes would make a useless test. The functions throw
// JudgeError if one of the problem's programs fails on an input that is certain to be valid.
class Exposer {
 public:
  // `assumed` is the inferred description, or null if the problem describes its input. The evaluator, the
  // problem and the oracle must outlive it.
  Exposer(Evaluator& evaluator, const PreparedProblem& prepared, const Oracle& oracle,
          std::shared_ptr<const AssumedInput> assumed)
      : evaluator_(evaluator), prepared_(prepared), oracle_(oracle), assumed_(std::move(assumed)) {}

  // Returns how the program fails on an input that was found earlier, if it does.
  std::optional<Counterexample> retry(const Invocation& program, const Counterexample& earlier);
  // Searches for a new failing input for about this long, and then shrinks it.
  std::optional<Counterexample> search(const Suspect& suspect, Duration budget, uint64_t seed);

  // Shares the time among `count` suspects, and tries each find on all of them. `finds` may start with inputs
  // from an earlier survey, and has the new ones even if this throws. `suspect` builds one suspect at a time.
  // Returns the fewest inputs that were tried in vain on a suspect, or SIZE_MAX if every suspect failed.
  size_t survey(size_t count, const std::function<Suspect(size_t index)>& suspect, Duration budget,
                uint64_t seed, std::vector<Find>& finds);

  [[nodiscard]] const DoubtfulInputs& doubtful() const { return skipped_.doubtful; }

 private:
  DifferentialTest test_of(const Invocation& program);

  Evaluator& evaluator_;
  const PreparedProblem& prepared_;
  const Oracle& oracle_;
  std::shared_ptr<const AssumedInput> assumed_;
  SkippedInputs skipped_;
  // The number of inputs that the latest search tried.
  size_t cases_ = 0;
};

}  // namespace judge
