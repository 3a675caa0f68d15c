#include "judge/search/hack/hill_climber.h"

#include <algorithm>

namespace judge {

input::Recipe HillClimber::next(const input::Recipe& fresh, input::Random& random) {
  std::unique_lock lock(mutex_);
  if (untried_shapes_.empty()) {
    lock.unlock();
    return vary(fresh, random);
  }
  input::Recipe recipe = best_.front().recipe;
  const auto [key, shape] = untried_shapes_.extract(untried_shapes_.begin()).mapped();
  recipe.style.choices[key] = shape;
  return recipe;
}

input::Recipe HillClimber::vary(const input::Recipe& fresh, input::Random& random) {
  const std::scoped_lock lock(mutex_);
  if (best_.empty() || random.one_in(3)) return fresh;
  const Entry& entry = best_[random.below(1 + random.below(best_.size()))];
  input::Recipe recipe = entry.recipe;
  if (entry.shapes_used.empty() || random.one_in(4)) recipe.seed = fresh.seed;
  for (size_t changes = 1 + random.below(2); changes > 0 && !entry.shapes_used.empty(); --changes) {
    const input::ShapeChoice& choice = entry.shapes_used[random.below(entry.shapes_used.size())];
    recipe.style.choices[choice.key] = choice.category->shapes[random.below(choice.category->shapes.size())];
  }
  return recipe;
}

std::optional<input::Recipe> HillClimber::record(input::Recipe recipe,
                                                 const std::vector<input::ShapeChoice>& shapes_used,
                                                 uint64_t cost) {
  constexpr size_t kMaxBest = 12;
  const std::scoped_lock lock(mutex_);
  for (const input::ShapeChoice& choice : shapes_used) {
    recipe.style.choices[choice.key] = choice.shape;
    if (!keys_seen_.insert(choice.key).second) continue;
    for (size_t rank = 0; rank < choice.category->shapes.size(); ++rank)
      untried_shapes_.emplace(rank, std::pair(choice.key, choice.category->shapes[rank]));
  }
  // Of recipes whose costs are within 2%, only one is kept, so that the list stays varied.
  const auto alike = std::ranges::find_if(best_, [&](const Entry& entry) {
    return std::max(entry.cost, cost) * 50 <= std::min(entry.cost, cost) * 51;
  });
  if (alike == best_.end())
    best_.push_back({recipe, shapes_used, cost});
  else if (cost > alike->cost)
    *alike = {recipe, shapes_used, cost};
  std::ranges::stable_sort(best_, std::greater(), &Entry::cost);
  if (best_.size() > kMaxBest) best_.pop_back();
  if (cost * 4 <= last_reported_cost_ * 5) return std::nullopt;
  last_reported_cost_ = cost;
  return recipe;
}

}  // namespace judge
