#pragma once

#include "judge/core/generate/distribution.h"

namespace judge::input {

// Simple random draws that stray further from the style each time that a constraint fails. The generator
// falls back on them where a shaped input does not meet the constraints.
class FallbackDraws {
 public:
  // `position` says where the generator is. The arguments must outlive this object.
  FallbackDraws(const Description& description, const Style& style, Random& random,
                const Distribution& position)
      : style_(style), random_(random), position_(position), pickers_(description.names.size()) {}

  // These are as in Distribution.
  int64_t size(Bounds bounds, bool counts_cases);
  int64_t scalar(Bounds bounds);
  Picker picker();
  void arrange_list(SortKeys& keys, bool may_repeat);
  void arrange_shuffle(SortKeys& keys);
  size_t branch(const OneOf& one_of);
  SumSharing sum_sharing() { return static_cast<SumSharing>(random_.up_to(2)); }

 private:
  const Style& style_;
  Random& random_;
  const Distribution& position_;
  std::vector<Picker> pickers_;
  std::map<const OneOf*, std::vector<size_t>> urns_;
};

}  // namespace judge::input
