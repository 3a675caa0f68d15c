#pragma once

// What is drawn within the bounds that the generator works out. This class is generation 1, and any change to
// what it draws needs a new `generation` number.

#include <functional>

#include "judge/generate/graphs.h"
#include "judge/generate/style.h"
#include "judge/input/description.h"

namespace judge::input {

// `looseness` grows as attempts fail, and lets the size stray further from what the style asks for.
int64_t pick_size(Bounds bounds, const Style& style, int looseness, Random& random);

// The part of the bounds that is within this reach of zero.
Bounds near_zero(Bounds bounds, int reach);
inline Bounds within_reach(Bounds bounds, int reach) {
  return reach < kFullReach ? near_zero(bounds, reach) : bounds;
}

// Picks the values of one list, or of one name over many rounds, in a manner of its own.
using Picker = std::function<int64_t(Bounds)>;

// Items stand as keys that are in the same order as they.
using Keys = std::vector<int64_t>;

// A repeat that is under way.
struct Loop {
  uint64_t serial = 0;
  int64_t count = 1;
  int64_t done = 0;
};

class Distribution {
 public:
  Distribution(const Description& description, Style style, Random& random)
      : description_(description),
        style_(std::move(style)),
        random_(random),
        pickers_(description.names.size()) {}
  virtual ~Distribution() = default;

  virtual int64_t size(Bounds bounds, bool counts_cases);
  // The number or option of a field that is no size.
  virtual int64_t scalar(Bounds bounds);
  virtual Picker picker(const Type& element, Bounds bounds, int64_t count);
  // For a list whose bounds depend on the position.
  virtual Picker positional_picker(const Type& list, int64_t count);
  virtual Picker weight_picker(const Type& weight, Bounds bounds, const Edges& edges);
  virtual void arrange_list(Keys& keys, bool may_repeat);
  virtual void arrange_shuffle(Keys& keys);
  // A pattern of two kinds of cell, row by row; or nothing, to leave them as drawn.
  virtual std::vector<bool> walls(int64_t /*rows*/, int64_t /*columns*/) { return {}; }
  virtual size_t branch(const OneOf& one_of);
  // Rounds get even shares of a budget, or with 1 up to twice that, or with 2 each all that it wants.
  virtual uint64_t generosity() { return random_.up_to(2); }
  // Empty if the graph is to be made after its weights, as generation 1 does.
  virtual std::optional<Edges> edges(const GraphOrder& order);

  // Where the generator is.
  Slot slot = 0;
  int looseness = 0;
  std::vector<Loop> loops;

 protected:
  const Description& description_;
  Style style_;
  Random& random_;

 private:
  std::vector<Picker> pickers_;
  std::map<const OneOf*, std::vector<size_t>> urns_;
};

}  // namespace judge::input
