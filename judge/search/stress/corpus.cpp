#include "judge/search/stress/corpus.h"

#include <bit>

#include "judge/core/input/read.h"
#include "judge/search/stress/mutation.h"

namespace judge {
namespace {

constexpr size_t kMaxEntries = 2000;

}  // namespace

bool Corpus::offer(const std::string& text, const Trace& trace) {
  bool is_new = false;
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& [edge, count] : trace.edges) {
      const uint64_t magnitude = std::bit_floor(count);
      uint64_t& seen = magnitudes_[edge];
      is_new |= (seen & magnitude) == 0;
      seen |= magnitude;
    }
    for (const auto& [site, left, right] : trace.comparisons) {
      const auto distance = static_cast<int>(
          std::bit_width(static_cast<uint64_t>(input::magnitude(input::Int128{left} - right))));
      int& min_distance = distances_.try_emplace(site, INT32_MAX).first->second;
      is_new |= distance < min_distance;
      min_distance = std::min(min_distance, distance);
    }
  }
  if (is_new) add(text, trace);
  return is_new;
}

void Corpus::add(const std::string& text, Trace trace) {
  std::erase_if(trace.comparisons,
                [](const Trace::Comparison& candidate) { return candidate.left == candidate.right; });
  auto entry = std::make_shared<const Entry>(Entry{read(description_, text), std::move(trace.comparisons)});
  const std::scoped_lock lock(mutex_);
  if (entries_.size() == kMaxEntries) entries_.erase(entries_.begin(), entries_.begin() + kMaxEntries / 4);
  entries_.push_back(std::move(entry));
}

std::optional<std::string> Corpus::mutate(input::Random& random) const {
  std::unique_lock lock(mutex_);
  if (entries_.empty()) return std::nullopt;
  // Half of the time, one of the five newest inputs is mutated, because those got furthest into the solution.
  const size_t among = random.one_in(2) ? std::min<size_t>(entries_.size(), 5) : entries_.size();
  const std::shared_ptr<const Entry> entry = entries_[entries_.size() - 1 - random.below(among)];
  const std::shared_ptr<const Entry> donor = entries_[random.below(entries_.size())];
  lock.unlock();
  if (std::optional<std::string> longer =
          random.one_in(4) ? spliced(description_, entry->value, donor->value, random) : std::nullopt)
    return longer;
  return mutant_of(description_, entry->value, entry->comparisons, constants_, random);
}

}  // namespace judge
