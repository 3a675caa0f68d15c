#pragma once

#include <functional>
#include <unordered_set>

#include "judge/search/shrink/rebuild.h"

namespace judge::input {

// What happened when the solution was run on a candidate input.
enum class CandidateResult {
  // The solution fails in the same way as on the input that is being shrunk.
  fails,
  // The solution passes, or fails in another way.
  passes,
  // The caller wants shrinking to end, for example because its time is up.
  stop,
};

// Runs the solution on a candidate. It is called only for valid inputs that are simpler than the best so far,
// and never twice for the same input.
using FailureTest = std::function<CandidateResult(const std::string& input)>;

// Holds the simplest failing input found so far, and decides whether a candidate replaces it. Of two inputs,
// the one with fewer values is simpler. If they have equally many, the simpler input is the one whose value
// is nearer to zero at the first place where they differ.
class ShrinkState {
 public:
  // The input `failing` must fit the description.
  ShrinkState(const Description& description, std::string failing, FailureTest test);

  // The try_ functions return true if the candidate became the best input. Everything that the caller took
  // from index() is then invalid.
  bool try_candidate(std::string text);
  bool try_candidate(const Edit& edit);
  // Tries the edit's cut with each setting of Cut::base and Cut::contract that can change the result.
  bool try_cut(Edit edit);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const InputIndex& index() const { return index_; }
  // Whether the allowed effort is used up. Effort is counted and not timed, so that shrinking ends at the
  // same point on every machine.
  [[nodiscard]] bool exhausted() const { return effort_left_ <= 0; }

 private:
  bool try_candidate(const Rebuilt& rebuilt);

  const Description& description_;
  FailureTest test_;
  std::string text_;
  Value value_;
  InputIndex index_;
  std::unordered_set<std::string> tried_;
  int64_t effort_left_;
};

// Returns the rank of a leaf's position in the order of simplicity, which is 0, 1, -1, 2, -2 and so on.
Int128 distance_from_simplest(int64_t position);

}  // namespace judge::input
