#pragma once

#include <functional>
#include <unordered_set>

#include "judge/search/shrink/rebuild.h"

namespace judge::input {

enum class CandidateResult {
  fails,   // in the same way as the input being shrunk
  passes,  // or fails in another way
  stop,    // the caller has had enough
};

// Asked only about valid inputs that are simpler than the best so far, and never twice about one.
using FailureTest = std::function<CandidateResult(const std::string& input)>;

// The simplest failing input so far, and the gate that every candidate goes through. Of two inputs the
// simpler has fewer values, or else the one nearer to zero at the first place where they differ.
class ShrinkState {
 public:
  // `failing` must be valid.
  ShrinkState(const Description& description, std::string failing, FailureTest test);

  // Each returns true if the candidate became the best, which makes the old survey void.
  bool try_candidate(std::string text);
  bool try_candidate(const Edit& edit);
  // Tries the cut in each of its manners that makes a difference.
  bool try_cut(Edit edit);

  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const InputIndex& index() const { return survey_; }
  // Effort is counted, not timed, so that it ends at the same point on every machine.
  [[nodiscard]] bool exhausted() const { return effort_left_ <= 0; }

 private:
  bool try_candidate(const Rebuilt& rebuilt);

  const Description& description_;
  FailureTest test_;
  std::string text_;
  Value value_;
  InputIndex survey_;
  std::unordered_set<std::string> tried_;
  int64_t effort_left_;
};

// How far a position is from the simplest, counting 0, 1, -1, 2, ...
Int128 distance_from_simplest(int64_t position);

}  // namespace judge::input
