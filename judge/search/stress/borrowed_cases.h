#pragma once

// Makes new inputs from what a problem already has. Its tests and its generators keep promises that no
// inferred description knows of, such as that an answer exists, and a small edit or a new seed mostly keeps
// them too.

#include <mutex>

#include "judge/search/stress/corpus.h"
#include "judge/search/stress/stress.h"
#include "judge/search/stress/totals.h"

namespace judge {

// It is thread-safe.
class BorrowedCases {
 public:
  // The arguments must outlive it.
  BorrowedCases(Evaluator& evaluator, const Problem& problem, const AssumedInput& assumed);

  // Returns an edited test, or the output of a generator command with a new seed. Returns nothing if that
  // failed.
  [[nodiscard]] std::optional<std::string> make(input::Random& random) const;
  // Returns the tests that are small enough to edit, with the spacing that the description writes.
  [[nodiscard]] const Strings& small_tests() const { return small_tests_; }
  [[nodiscard]] const Totals& totals() const { return totals_; }
  [[nodiscard]] bool has_generators() const { return !commands_.empty(); }

 private:
  [[nodiscard]] std::optional<std::string> generated(input::Random& random) const;

  // A generator is built when it is first needed, because a package may have dozens.
  struct Generator {
    std::once_flag is_built;
    std::optional<ProblemProgram> program;
  };

  Evaluator& evaluator_;
  const Problem& problem_;
  Strings small_tests_;
  Totals totals_;
  Corpus corpus_;
  // The commands, with "{seed}" among their arguments.
  std::vector<PlannedTest> commands_;
  mutable std::map<fs::path, Generator> generators_;
};

// Returns the input as the description writes it, or nothing if the description does not accept it.
std::optional<std::string> rewritten(const input::Description& description, std::string_view text);

}  // namespace judge
