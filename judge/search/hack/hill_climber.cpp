#include "judge/search/hack/hill_climber.h"

#include <algorithm>

namespace judge {

input::Recipe HillClimber::next(const input::Recipe& fresh, input::Random& random) {
  std::unique_lock lock(mutex_);
  if (untried_.empty()) {
    lock.unlock();
    return vary(fresh, random);
  }
  input::Recipe recipe = best_.front().recipe;
  recipe.style.choices[untried_.front().first] = untried_.front().second;
  untried_.pop_front();
  return recipe;
}

input::Recipe HillClimber::vary(const input::Recipe& fresh, input::Random& random) {
  const std::scoped_lock lock(mutex_);
  if (best_.empty() || random.one_in(3)) return fresh;
  const Entry& entry = best_[random.below(1 + random.below(best_.size()))];
  input::Recipe recipe = entry.recipe;
  if (entry.made.empty() || random.one_in(4)) recipe.seed = fresh.seed;
  for (size_t changes = 1 + random.below(2); changes > 0 && !entry.made.empty(); --changes) {
    const input::ShapeChoice& choice = entry.made[random.below(entry.made.size())];
    recipe.style.choices[choice.key] = choice.category->shapes[random.below(choice.category->shapes.size())];
  }
  return recipe;
}

std::optional<input::Recipe> HillClimber::record(input::Recipe recipe,
                                                 const std::vector<input::ShapeChoice>& made, uint64_t cost) {
  constexpr size_t kKept = 12;
  const std::scoped_lock lock(mutex_);
  for (const input::ShapeChoice& choice : made) {
    recipe.style.choices[choice.key] = choice.shape;
    if (!keys_seen_.insert(choice.key).second) continue;
    for (const std::string_view option : choice.category->shapes) untried_.emplace_back(choice.key, option);
  }
  // Of those that cost about the same, one is kept, so that the others are of other kinds.
  const auto alike = std::ranges::find_if(best_, [&](const Entry& entry) {
    return std::max(entry.cost, cost) * 50 <= std::min(entry.cost, cost) * 51;
  });
  if (alike == best_.end())
    best_.push_back({recipe, made, cost});
  else if (cost > alike->cost)
    *alike = {recipe, made, cost};
  std::ranges::stable_sort(best_, std::greater(), &Entry::cost);
  if (best_.size() > kKept) best_.pop_back();
  if (cost * 4 <= announced_ * 5) return std::nullopt;
  announced_ = cost;
  return recipe;
}

}  // namespace judge
