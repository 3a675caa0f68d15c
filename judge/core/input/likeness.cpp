#include "judge/core/input/likeness.h"

#include <algorithm>
#include <numeric>

namespace judge::input {
namespace {

using Items = std::span<const Value>;

// The positions at which a list and its `like=` copy have items that are not matched in the other.
struct Unpaired {
  std::vector<size_t> in_source;
  std::vector<size_t> in_copy;
};

std::vector<size_t> positions_below(size_t count) {
  std::vector<size_t> positions(count);
  std::iota(positions.begin(), positions.end(), 0);
  return positions;
}

std::vector<size_t> positions_by_value(Items items) {
  std::vector<size_t> positions = positions_below(items.size());
  std::stable_sort(positions.begin(), positions.end(),
                   [&](size_t a, size_t b) { return items[a] < items[b]; });
  return positions;
}

// Pairs equal items, wherever they are.
Unpaired unpaired_in_any_order(Items source, Items copy) {
  const std::vector<size_t> in_source = positions_by_value(source);
  Unpaired unpaired;
  auto next = in_source.begin();
  for (const size_t position : positions_by_value(copy)) {
    while (next != in_source.end() && source[*next] < copy[position]) unpaired.in_source.push_back(*next++);
    if (next != in_source.end() && source[*next] == copy[position]) {
      ++next;
    } else {
      unpaired.in_copy.push_back(position);
    }
  }
  unpaired.in_source.insert(unpaired.in_source.end(), next, in_source.end());
  return unpaired;
}

// Leaves out random items of the longer list, lines up the rest, and returns the pairs that differ.
Unpaired unpaired_in_order(Items source, Items copy, Random& random) {
  std::vector<size_t> kept = positions_below(std::max(source.size(), copy.size()));
  if (source.size() != copy.size()) {
    random.shuffle(kept);
    kept.resize(std::min(source.size(), copy.size()));
    std::ranges::sort(kept);
  }
  std::vector<size_t> pairs = positions_below(kept.size());
  random.shuffle(pairs);
  Unpaired unpaired;
  for (const size_t pair : pairs) {
    const size_t in_source = source.size() > copy.size() ? kept[pair] : pair;
    const size_t in_copy = source.size() > copy.size() ? pair : kept[pair];
    if (source[in_source] == copy[in_copy]) continue;
    unpaired.in_source.push_back(in_source);
    unpaired.in_copy.push_back(in_copy);
  }
  return unpaired;
}

// Returns whether `shorter` is a subsequence of `longer` once at most `replacements` of its items are
// replaced.
bool is_nearly_subsequence(Items shorter, Items longer, size_t replacements) {
  // `matched[k]` is the longest prefix of `shorter` that the items so far can cover with k replacements.
  std::vector<size_t> matched(replacements + 1);
  for (const Value& item : longer) {
    for (size_t used = replacements + 1; used-- > 0;) {
      if (shorter[matched[used]] == item) ++matched[used];
      if (used > 0) matched[used] = std::max(matched[used], matched[used - 1] + 1);
      if (matched[used] == shorter.size()) return true;
    }
  }
  return false;
}

bool is_alike_in_order(Items shorter, Items longer, size_t replacements, const Expression& changes) {
  constexpr Int128 kMaxSteps = 200'000'000;
  if (replacements >= shorter.size()) return true;
  if (shorter.size() == longer.size()) {
    return std::transform_reduce(shorter.begin(), shorter.end(), longer.begin(), size_t{0}, std::plus(),
                                 [](const Value& a, const Value& b) { return a == b ? 0U : 1U; }) <=
           replacements;
  }
  // The cost grows with the number of replacements, and most copies need far fewer than are allowed.
  for (size_t tried = 0;; tried = std::min(2 * tried + 1, replacements)) {
    if (Int128{tried} * longer.size() > kMaxSteps)
      throw EvaluationError(changes,
                            "allows too many replacements to check between lists of different lengths");
    if (is_nearly_subsequence(shorter, longer, tried)) return true;
    if (tried == replacements) return false;
  }
}

}  // namespace

bool is_alike(const Likeness& likeness, Items items, const Environment& environment) {
  const Value source = evaluate(likeness.source, environment);
  const int64_t changes = evaluate_number(likeness.changes, environment);
  const int64_t extra_items = std::abs(source.size() - std::ssize(items));
  if (extra_items > changes) return false;
  if (likeness.shuffled) {
    const Unpaired unpaired = unpaired_in_any_order(source.items(), items);
    return std::max(std::ssize(unpaired.in_source), std::ssize(unpaired.in_copy)) <= changes;
  }
  const auto replacements = static_cast<size_t>(changes - extra_items);
  return source.size() < std::ssize(items)
             ? is_alike_in_order(source.items(), items, replacements, likeness.changes)
             : is_alike_in_order(items, source.items(), replacements, likeness.changes);
}

Bounds lengths_of(const Likeness& likeness, const Environment& environment) {
  const Value source = evaluate(likeness.source, environment);
  // ConstraintSolver tries out a length by putting that number in the list's slot.
  const int64_t length = source.is_number() ? source.number() : source.size();
  const int64_t changes = Bounds{-1, INT32_MAX}.clamp(evaluate_number(likeness.changes, environment));
  return {length - changes, length + changes};
}

void make_alike(const Likeness& likeness, std::vector<Value>& items, int64_t changes,
                const Environment& environment, Random& random) {
  const Value source = evaluate(likeness.source, environment);
  Unpaired unpaired = likeness.shuffled ? unpaired_in_any_order(source.items(), items)
                                        : unpaired_in_order(source.items(), items, random);
  if (likeness.shuffled) {
    random.shuffle(unpaired.in_source);
    random.shuffle(unpaired.in_copy);
  }
  const auto replacements =
      static_cast<size_t>(std::max<int64_t>(0, changes - std::abs(source.size() - std::ssize(items))));
  for (size_t pair = replacements; pair < std::min(unpaired.in_source.size(), unpaired.in_copy.size());
       ++pair)
    items[unpaired.in_copy[pair]] = source[unpaired.in_source[pair]];
}

}  // namespace judge::input
