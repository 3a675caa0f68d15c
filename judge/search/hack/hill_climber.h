#pragma once

#include <deque>
#include <mutex>
#include <set>

#include "judge/core/generate/shape_chooser.h"
#include "judge/core/input/random.h"

namespace judge {

// Varies the generator's choices one at a time, toward those that cost a solution the most. As choices hold
// at any size, this can be done on small models of the largest input. Safe for several cores.
class HillClimber {
 public:
  // Every option in turn, on the best so far; and after those, the same as vary().
  input::Recipe next(const input::Recipe& fresh, input::Random& random);
  // One of the best with a change or two, or now and then the fresh one.
  input::Recipe vary(const input::Recipe& fresh, input::Random& random);
  // Returns it with every choice fixed, if it is much costlier than any before.
  std::optional<input::Recipe> record(input::Recipe recipe, const std::vector<input::ShapeChoice>& made,
                                      uint64_t cost);

 private:
  struct Entry {
    input::Recipe recipe;  // with every choice fixed
    std::vector<input::ShapeChoice> made;
    uint64_t cost;
  };

  std::mutex mutex_;
  std::vector<Entry> best_;  // the costliest first
  std::set<std::string> keys_seen_;
  std::deque<std::pair<std::string, std::string_view>> untried_;
  uint64_t announced_ = 0;
};

}  // namespace judge
