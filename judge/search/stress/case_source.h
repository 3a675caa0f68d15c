#pragma once

#include "judge/core/generate/shape_chooser.h"
#include "judge/core/input/random.h"
#include "judge/search/stress/borrowed_cases.h"
#include "judge/search/stress/differential_test.h"
#include "judge/search/stress/small_inputs.h"

namespace judge {

// A search has tried the largest sizes by the time that it has run this many cases.
constexpr size_t kCasesToLargest = 64;

// One input of a search.
struct Case {
  Blob text;
  // The recipe that generates this input again from the description, if there is one.
  std::optional<input::Recipe> recipe;
  // If set, this is called after the case has been tried. It gets the input as it was tried. There is no
  // observation if the solution was not run, for example because the validator rejected the input.
  std::function<void(const Blob& text, const std::optional<Observation>& observation)> observe;
  // Whether the solution's output goes unchecked, unless the solution crashes or exceeds a limit.
  bool checks_only_limits = false;
};

// Makes the inputs of a stress test. Each input depends only on the seed, on the case's number and on the
// programs, so that a search can be repeated on any number of cores. It is thread-safe.
class CaseSource {
 public:
  // `fixed_tests` are the problem's examples and hand-written tests, which become cases too.
  CaseSource(Evaluator& evaluator, const Problem& problem, const StressOptions& options,
             std::vector<TestCase> fixed_tests = {});

  // Throws JudgeError if the generator fails, and UserError if the description cannot be satisfied. With a
  // `test`, some inputs are chosen by their answers.
  [[nodiscard]] Case input(size_t number, const DifferentialTest* test = nullptr) const;
  // Returns the small input with this number, of whichever kind its turn it is. There must be a description.
  [[nodiscard]] Case small(size_t number, input::Random& random, const DifferentialTest* test) const;
  // Generates a case from the description, which must exist. With `for_brute`, it stays within the brute
  // force's range. If the recipe's sizes are too large to generate, smaller sizes are used.
  [[nodiscard]] Case described(input::Recipe recipe, bool for_brute = false,
                               std::vector<input::ShapeChoice>* shapes_used = nullptr) const;
  // Returns a small input that is chosen by its answer. See answer_seeking.h.
  [[nodiscard]] Case by_answer(uint64_t max_growth, input::Random& random,
                               const DifferentialTest& test) const;
  // Corrects the total that the input starts with, if the problem's tests show one. See totals.h.
  [[nodiscard]] Case with_totals(Case input) const;
  // Returns one of an endless series of very small inputs. There must be a description.
  [[nodiscard]] std::string tiny_input(size_t number) const;

  // Returns null if the input is not described, in which case failures cannot be shrunk.
  [[nodiscard]] const input::Description* description() const { return description_; }
  // Returns null unless the description is an inferred one.
  [[nodiscard]] const BorrowedCases* borrowed() const { return borrowed_.get(); }

 private:
  [[nodiscard]] const input::Narrowing& narrowing(bool for_brute) const;
  [[nodiscard]] std::string generated(size_t number) const;

  const Problem& problem_;
  const input::Description* description_;
  uint64_t seed_;
  bool only_for_brute_;
  std::vector<TestCase> fixed_tests_;
  std::optional<ProblemProgram> generator_;
  std::unique_ptr<const BorrowedCases> borrowed_;
  std::shared_ptr<const Vocabulary> vocabulary_;
  std::unique_ptr<TinyInputs> tiny_inputs_;
};

}  // namespace judge
