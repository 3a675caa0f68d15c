#pragma once

// Distribution is the interface between the generator, which works out the bounds of each value, and a
// generation, which decides what to draw within those bounds. Any change to what a released generation draws
// needs a new `generation` number.

#include <boost/core/noncopyable.hpp>
#include <functional>

#include "judge/core/generate/graphs.h"
#include "judge/core/generate/style.h"
#include "judge/core/input/description.h"

namespace judge::input {

// Draws a size within the bounds, as the style asks. `relaxation` grows as attempts fail, and lets the size
// stray further from the style.
int64_t pick_size(Bounds bounds, const Style& style, int relaxation, Random& random);

// How much of a repeat's remaining sum limit one iteration may use. Released generations draw these by
// number, so their order must not change.
enum class SumSharing { even, up_to_twice_even, unlimited };

// What a size counts. A `case_count` is the number of iterations of a repeat that has a sum limit, where more
// iterations mean smaller ones.
enum class SizeKind { ordinary, case_count };

// Whether rearranging a list may overwrite some items with copies of others, as a palindrome needs. If
// duplicates are forbidden, the result is a permutation of the list.
enum class Duplicates { forbidden, allowed };

inline Duplicates duplicates_in(const Sequence& sequence) {
  return sequence.distinct ? Duplicates::forbidden : Duplicates::allowed;
}

// Returns the part of the bounds that is closest to zero. `reach` sets its width on a logarithmic scale, from
// almost nothing at 0 to the whole range at kFullReach.
Bounds near_zero(Bounds bounds, int reach);
inline Bounds within_reach(Bounds bounds, int reach) {
  return reach < kFullReach ? near_zero(bounds, reach) : bounds;
}

// Returns the part of the bounds that is within `radius` of their value nearest to zero.
inline Bounds around_zero(Bounds bounds, uint64_t radius) {
  if (radius == UINT64_MAX) return bounds;
  const Int128 origin = bounds.clamp(0);
  return {static_cast<int64_t>(std::max<Int128>(bounds.low, origin - radius)),
          static_cast<int64_t>(std::min<Int128>(bounds.high, origin + radius))};
}
// Returns the part of the bounds that the style allows for a number that is not a size.
inline Bounds styled_range(Bounds bounds, const Style& style) {
  return around_zero(within_reach(bounds, style.value_reach), style.value_radius);
}

// A function that draws successive numbers of one series, such as the items of a list, each within the bounds
// that it is given. A picker keeps one shape for the whole series.
using Picker = std::function<int64_t(Bounds)>;

// Integers that stand for the items of a list and sort in the same order as those items.
using SortKeys = std::vector<int64_t>;

// A repeat that is being generated.
struct ActiveRepeat {
  // A number that differs each time a repeat starts, even for the same repeat in the description.
  uint64_t serial = 0;
  // The total number of iterations, and how many of them are complete.
  int64_t count = 1;
  int64_t done = 0;
};

// Makes the generator's random choices. Each generation is one implementation.
class Distribution : boost::noncopyable {
 public:
  virtual ~Distribution() = default;

  // Draws a size, such as the length of a list.
  virtual int64_t size(Bounds bounds, SizeKind kind) = 0;
  // Draws the number, or the index of the option, for a scalar field that is not a size.
  virtual int64_t scalar(Bounds bounds) = 0;
  // Returns a picker for a series of `count` values of this type.
  virtual Picker picker(const Type& element, Bounds bounds, int64_t count) = 0;
  // Returns a picker for a list whose items' bounds or conditions depend on their position.
  virtual Picker positional_picker(const Type& list, int64_t count) = 0;
  // Returns a picker for the first weight of each edge in turn. `edges` must outlive the picker.
  virtual Picker weight_picker(const Type& weight, Bounds bounds, const Edges& edges) = 0;
  // Puts the items of a list in some order, such as ascending or periodic.
  virtual void arrange_list(SortKeys& keys, Duplicates duplicates) = 0;
  // Permutes the values of a shuffle, which arrive in the order of the description.
  virtual void arrange_shuffle(SortKeys& keys) = 0;
  // Returns whether each cell of a grid is a wall, row by row. An empty result leaves the cells as they were
  // drawn.
  virtual std::vector<bool> walls(int64_t rows, int64_t columns) = 0;
  // Returns the positions of a string's letters if it is to be made of given words (see spelling.h), or
  // nothing if its letters are to be drawn like the items of a list.
  virtual std::optional<SortKeys> spelling(const Choice& letters, Bounds lengths,
                                           int64_t preferred_length) = 0;
  // Returns the index of the branch to take.
  virtual size_t branch(const OneOf& one_of) = 0;
  virtual SumSharing sum_sharing() = 0;
  // Returns the edges of a tree or graph. Generation 1 may return nothing, because it draws the weights first
  // and then the edges with first_generation_graph().
  virtual std::optional<Edges> edges(const GraphRequest& request) = 0;

  // The slot of the field being drawn. The generator keeps this member and the next two up to date.
  Slot slot = 0;
  // How far draws may stray from the style. It is 0 at first, and grows each time that a block restarts after
  // a failed constraint.
  int relaxation = 0;
  // The repeats around the field being drawn, from the outermost to the innermost.
  std::vector<ActiveRepeat> active_repeats;
};

}  // namespace judge::input
