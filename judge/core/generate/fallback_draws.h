#pragma once

#include "judge/core/generate/distribution.h"

namespace judge::input {

// Simple random draws that stray further from the style each time that a constraint fails. Generation 2 falls
// back on them when a shaped input does not meet the constraints, and generation 1 uses them throughout.
class FallbackDraws {
 public:
  // `owner` supplies the current slot and relaxation. The arguments must outlive this object.
  FallbackDraws(const Description& description, const Style& style, Random& random, const Distribution& owner)
      : style_(style), random_(random), owner_(owner), pickers_(description.names.size()) {}

  // Each of these methods does the job of the Distribution method with the same name.
  int64_t size(Bounds bounds, SizeKind kind);
  int64_t scalar(Bounds bounds);
  Picker picker();
  void arrange_list(SortKeys& keys, Duplicates duplicates);
  void arrange_shuffle(SortKeys& keys);
  size_t branch(const OneOf& one_of);
  SumSharing sum_sharing() { return static_cast<SumSharing>(random_.up_to(2)); }

 private:
  const Style& style_;
  Random& random_;
  const Distribution& owner_;
  // The picker of each scalar field, indexed by slot, so that a field keeps its pattern across iterations.
  std::vector<Picker> pickers_;
  // For each `one_of`, a list to draw branches from, in which a favoured branch appears several times.
  std::map<const OneOf*, std::vector<size_t>> urns_;
};

}  // namespace judge::input
