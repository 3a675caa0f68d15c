#include "judge/search/stress/corpus.h"

#include <bit>

#include "judge/core/input/read.h"
#include "judge/core/input/write.h"
#include "judge/search/shrink/rebuild.h"

namespace judge {
namespace {

using input::Edit;
using input::Int128;
using input::Leaf;

constexpr size_t kMaxEntries = 2000;

// Collects random changes to one input in `edit`.
class Mutator {
 public:
  Mutator(const input::InputIndex& index, input::Random& random) : index_(index), random_(random) {}

  // Tries to make a comparison come out equal. If one side's value occurs in the input, that leaf gets the
  // other side's value. Otherwise a random leaf is moved by the difference between the two sides.
  void follow(Trace::Comparison comparison) {
    if (random_.one_in(2)) std::swap(comparison.left, comparison.right);
    const Int128 goal = Int128{comparison.right} + (random_.one_in(3) ? random_.within({-1, 1}) : 0);
    std::vector<const Leaf*> holders;
    for (const Leaf& leaf : index_.leaves) {
      if (number_at(leaf) == comparison.left) holders.push_back(&leaf);
    }
    const Leaf& leaf = holders.empty() ? any() : *holders[random_.below(holders.size())];
    const Int128 distance = goal - comparison.left;
    set(leaf, leaf.position + (holders.empty() && random_.one_in(3) ? -distance : distance));
  }

  // Swaps two leaves, or gives a random leaf a nearby value, a bound, a constant or the value of another
  // leaf.
  void change(std::span<const int64_t> constants) {
    const Leaf& leaf = any();
    const Leaf& other = any();
    if (leaf.bounds.span() == 0 || random_.one_in(8)) {
      if (other.type == leaf.type && !leaf.is_size)
        edit.values.insert({{leaf.node, *other.node}, {other.node, *leaf.node}});
      return;
    }
    const Int128 here = leaf.position;
    const Int128 step = Int128{1} << random_.below(static_cast<size_t>(std::bit_width(leaf.bounds.span())));
    const Int128 constant = constants.empty() ? 0 : constants[random_.below(constants.size())];
    const std::array<Int128, 14> targets{here + 1,        here - 1,
                                         here + step,     here - step,
                                         here * 2,        here / 2,
                                         -here,           other.position,
                                         other.position,  here + other.position,
                                         leaf.bounds.low, leaf.bounds.high,
                                         constant,        random_.within(leaf.bounds)};
    const Int128 target = targets.at(random_.below(targets.size()));
    set(leaf, target);
    // Now and then the new value also goes to all the leaves that had the same value, or to the next few.
    const uint64_t spread = random_.up_to(9);
    size_t run_length = 1 + random_.below(8);
    for (const Leaf& candidate : index_.leaves) {
      if (candidate.type != leaf.type) continue;
      if (spread == 0 && candidate.position == leaf.position) set(candidate, target);
      if (spread == 1 && &candidate > &leaf && run_length > 0) {
        --run_length;
        set(candidate, target);
      }
    }
  }

  void cut() {
    if (index_.dimensions.empty()) return;
    const input::Dimension& dimension = index_.dimensions[random_.below(index_.dimensions.size())];
    if (dimension.size > dimension.min_size)
      edit.cut = {dimension, random_.within({0, dimension.size - 1}), 1, 1};
  }

  Edit edit;

 private:
  const Leaf& any() { return index_.leaves[random_.below(index_.leaves.size())]; }

  // Returns the number that a solution would compare for this leaf. For a character, that is its code.
  static int64_t number_at(const Leaf& leaf) {
    return leaf.node->is_token() ? leaf.node->text().front() : leaf.position;
  }

  void set(const Leaf& leaf, Int128 target) {
    if (leaf.is_size || leaf.bounds.span() == 0) return;
    edit.values[leaf.node] =
        leaf.value_at(static_cast<int64_t>(std::clamp<Int128>(target, leaf.bounds.low, leaf.bounds.high)));
  }

  const input::InputIndex& index_;
  input::Random& random_;
};

}  // namespace

void Corpus::offer(const std::string& text, const Trace& trace) {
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
      const auto distance =
          static_cast<int>(std::bit_width(static_cast<uint64_t>(input::magnitude(Int128{left} - right))));
      int& min_distance = distances_.try_emplace(site, INT32_MAX).first->second;
      is_new |= distance < min_distance;
      min_distance = std::min(min_distance, distance);
    }
  }
  if (is_new) add(text, trace);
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
  constexpr int kAttempts = 10;
  std::unique_lock lock(mutex_);
  if (entries_.empty()) return std::nullopt;
  // Half of the time, one of the five newest inputs is mutated, because those got furthest into the solution.
  const size_t among = random.one_in(2) ? std::min<size_t>(entries_.size(), 5) : entries_.size();
  const std::shared_ptr<const Entry> entry = entries_[entries_.size() - 1 - random.below(among)];
  lock.unlock();
  const input::InputIndex index = input::index_input(description_, entry->value);
  for (int attempt = 0; attempt < kAttempts && !index.leaves.empty(); ++attempt) {
    Mutator mutator(index, random);
    if (!entry->comparisons.empty() && random.one_in(2)) {
      mutator.follow(entry->comparisons[random.below(entry->comparisons.size())]);
    } else {
      for (size_t changes = 1 + random.below(random.one_in(3) ? 6 : 2); changes > 0; --changes)
        mutator.change(constants_);
      if (random.one_in(8)) mutator.cut();
    }
    const std::optional<input::Value> value =
        rebuild(description_, entry->value, std::move(mutator.edit)).value;
    if (!value || *value == entry->value) continue;
    try {
      std::string text = write(description_.items, *value);
      read(description_, text);
      return text;
    } catch (const input::InvalidInput&) {
      // This mutation broke a constraint, so the loop tries another.
    }
  }
  return std::nullopt;
}

}  // namespace judge
