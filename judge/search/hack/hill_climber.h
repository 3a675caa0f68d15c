#pragma once

#include <map>
#include <mutex>
#include <set>

#include "judge/core/generate/shape_chooser.h"
#include "judge/core/input/random.h"

namespace judge {

// Searches for the shapes that cost a solution the most work, by changing one or two shapes of the costliest
// recipes at a time. A shape means the same at any size, so the search can run on small models of the largest
// input. It is thread-safe.
class HillClimber {
 public:
  // Returns the costliest recipe with one shape that has not been tried yet. Once every shape has been tried,
  // it does the same as vary().
  input::Recipe next(const input::Recipe& fresh, input::Random& random);
  // Returns one of the costliest recipes with one or two random shapes changed, or sometimes `fresh` itself.
  input::Recipe vary(const input::Recipe& fresh, input::Random& random);
  // Records what a recipe cost. If that is over 25% more than the last recipe that it returned, it returns
  // this one, with all its shapes written into its style.
  std::optional<input::Recipe> record(input::Recipe recipe,
                                      const std::vector<input::ShapeChoice>& shapes_used, uint64_t cost);

 private:
  struct Entry {
    // The recipe's style names every shape, so that a new seed or size keeps them.
    input::Recipe recipe;
    std::vector<input::ShapeChoice> shapes_used;
    uint64_t cost;
  };

  std::mutex mutex_;
  // The costliest recipes, in descending order of cost.
  std::vector<Entry> best_;
  std::set<std::string> keys_seen_;
  // Each key with a shape to try for it, by the shape's place in its menu. The menus start with the simplest
  // shapes, which are the likeliest to matter.
  std::multimap<size_t, std::pair<std::string, std::string_view>> untried_shapes_;
  uint64_t last_reported_cost_ = 0;
};

}  // namespace judge
