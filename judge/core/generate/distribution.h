#pragma once

// The interface between the generator, which works out bounds, and a generation, which says what is drawn
// within them. Any change to what a released generation draws needs a new `generation` number.

#include <boost/core/noncopyable.hpp>
#include <functional>

#include "judge/core/generate/graphs.h"
#include "judge/core/generate/style.h"
#include "judge/core/input/description.h"

namespace judge::input {

// `looseness` grows as attempts fail, and lets the size stray further from what the style asks for.
int64_t pick_size(Bounds bounds, const Style& style, int looseness, Random& random);

// How much of a repeat's `sum` one round may use. A released generation draws these by number, so their order
// is fixed.
enum class SumSharing { even, up_to_twice_even, unlimited };

// The part of the bounds that is within this reach of zero.
Bounds near_zero(Bounds bounds, int reach);
inline Bounds within_reach(Bounds bounds, int reach) {
  return reach < kFullReach ? near_zero(bounds, reach) : bounds;
}

// Picks the values of one list, or of one name over many rounds, in a manner of its own.
using Picker = std::function<int64_t(Bounds)>;

// Items stand as keys that are in the same order as they.
using SortKeys = std::vector<int64_t>;

// A repeat that is under way.
struct ActiveRepeat {
  uint64_t serial = 0;
  int64_t count = 1;
  int64_t done = 0;
};

class Distribution : boost::noncopyable {
 public:
  virtual ~Distribution() = default;

  virtual int64_t size(Bounds bounds, bool counts_cases) = 0;
  // The number or option of a field that is no size.
  virtual int64_t scalar(Bounds bounds) = 0;
  virtual Picker picker(const Type& element, Bounds bounds, int64_t count) = 0;
  // For a list whose bounds depend on the position.
  virtual Picker positional_picker(const Type& list, int64_t count) = 0;
  virtual Picker weight_picker(const Type& weight, Bounds bounds, const Edges& edges) = 0;
  virtual void arrange_list(SortKeys& keys, bool may_repeat) = 0;
  virtual void arrange_shuffle(SortKeys& keys) = 0;
  // A pattern of two kinds of cell, row by row; or nothing, to leave them as drawn.
  virtual std::vector<bool> walls(int64_t rows, int64_t columns) = 0;
  virtual size_t branch(const OneOf& one_of) = 0;
  virtual SumSharing sum_sharing() = 0;
  // Empty if the graph is to be made after its weights, as generation 1 does.
  virtual std::optional<Edges> edges(const GraphRequest& order) = 0;

  // Where the generator is.
  Slot slot = 0;
  int relaxation = 0;
  std::vector<ActiveRepeat> active_repeats;
};

}  // namespace judge::input
