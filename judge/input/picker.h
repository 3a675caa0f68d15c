#pragma once

// The distributions behind a Style. Any change to what these draw needs a new `generation` number.

#include "judge/input/random.h"
#include "judge/input/style.h"

namespace judge::input {

// `looseness` grows as attempts fail, and lets the size stray further from what the style asks for.
int64_t pick_size(Bounds bounds, const Style& style, int looseness, Random& random);

// Picks the values of one list, or of one name over many rounds, in a manner of its own: evenly, near the
// bounds, from a few candidates, and so on.
class Picker {
 public:
  Picker(const Style& style, int looseness, Random& random);
  int64_t pick(Bounds bounds, Random& random) const;

 private:
  enum class Manner { uniform, lowest, highest, near_ends, near_top, any_magnitude, few };

  Manner manner_ = Manner::uniform;
  int reach_ = kFullReach;
  uint64_t salt_ = 0;
  uint64_t candidates_ = 1;
};

// Sometimes sorts a list, or, if values may repeat, makes it a palindrome or periodic.
void arrange_list(std::vector<Value>& items, bool may_repeat, const Style& style, Random& random);

// Permutes: mostly at random, sometimes in or near the given order, reversed or interleaved.
void arrange_shuffle(std::vector<Value>& items, const Style& style, int looseness, Random& random);

}  // namespace judge::input
