#include "judge/core/generate/order_shapes.h"

#include <algorithm>
#include <bit>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <numeric>

#include "judge/core/input/number_theory.h"

namespace judge::input {
namespace {

void sort_keys(SortKeys& keys) { boost::sort::pdqsort_branchless(keys.begin(), keys.end()); }

// Puts at each position the key of this rank.
template <typename Rank>
void by_rank(SortKeys& keys, const Rank& rank) {
  SortKeys sorted = keys;
  sort_keys(sorted);
  for (size_t i = 0; i < keys.size(); ++i) keys[i] = sorted[rank(i)];
}

// Writes a word whose letters are numbers. If keys may repeat, each letter is one of them; if not, the keys
// rise with the letters.
template <typename Letter>
void spell(SortKeys& keys, bool may_repeat, const Letter& letter) {
  if (may_repeat) {
    SortKeys alphabet;
    for (size_t i = 0; i < keys.size() && alphabet.size() < 64; ++i) {
      if (std::ranges::find(alphabet, keys[i]) == alphabet.end()) alphabet.push_back(keys[i]);
      i += i / 256;
    }
    for (size_t i = 0; i < keys.size(); ++i) keys[i] = alphabet[letter(i) % alphabet.size()];
    return;
  }
  std::vector<size_t> next(65);
  for (size_t i = 0; i < keys.size(); ++i) ++next[letter(i) % 64 + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  by_rank(keys, [&](size_t i) { return next[letter(i) % 64]++; });
}

size_t some_length(size_t size, Random& random) {
  const auto root = static_cast<size_t>(square_root(size));
  const size_t few = 2 + random.below(8);
  return std::max<size_t>(1, pick_by_salt<size_t>(random.next(), {2, 3, few, root, size / 3}));
}

void periodic(SortKeys& keys, bool may_repeat, Random& random) {
  const size_t period = some_length(keys.size(), random);
  if (!may_repeat) return spell(keys, false, [&](size_t i) { return i % period; });
  if (period <= 3) return spell(keys, true, [&](size_t i) { return i % period; });
  for (size_t i = period; i < keys.size(); ++i) keys[i] = keys[i - period];
}

void fibonacci_word(SortKeys& keys, bool may_repeat, Random& /*random*/) {
  std::vector<uint8_t> word{0, 1};
  for (size_t read = 1; word.size() < keys.size(); ++read) {
    word.push_back(0);
    if (word[read] == 0) word.push_back(1);
  }
  spell(keys, may_repeat, [&](size_t i) { return size_t{word[i]}; });
}

// Runs of consecutive ranks, inside each other, each rising, falling or in any order.
void nest_blocks(std::span<int64_t> keys, Random& random) {
  if (keys.size() <= 5) return Random(random.next()).shuffle(keys);
  SortKeys cuts{0, std::ssize(keys)};
  for (size_t more = 1 + random.below(4); more > 0; --more)
    cuts.push_back(random.within({1, std::ssize(keys) - 1}));
  std::ranges::sort(cuts);
  std::vector<std::span<int64_t>> blocks;
  for (size_t i = 1; i < cuts.size(); ++i)
    blocks.emplace_back(keys.begin() + cuts[i - 1], keys.begin() + cuts[i]);
  for (const std::span<int64_t> block : blocks) nest_blocks(block, random);
  random.shuffle(blocks);
  SortKeys result;
  result.reserve(keys.size());
  for (const std::span<int64_t> block : blocks) result.insert(result.end(), block.begin(), block.end());
  std::ranges::copy(result, keys.begin());
}

// Quicksort's pivot is then always the largest key, if it is taken from the middle.
void against_middle_pivot(SortKeys& keys, bool /*may_repeat*/, Random& random) {
  const size_t bias = random.below(2);
  sort_keys(keys);
  for (size_t i = 2; i < keys.size(); ++i) std::swap(keys[i], keys[(i + bias) / 2]);
}

// Musser's sequence, for a pivot that is the median of the first, middle and last keys.
void against_median_of_three(SortKeys& keys, bool /*may_repeat*/, Random& /*random*/) {
  const size_t half = keys.size() / 4 * 2;
  by_rank(keys, [&](size_t i) {
    return i >= 2 * half ? i : i >= half ? 2 * (i - half) + 1 : i % 2 == 0 ? i : half + i - 1;
  });
}

// As a permutation, it has cycles of all the prime lengths, or a single long one.
void in_cycles(SortKeys& keys, bool /*may_repeat*/, Random& random) {
  sort_keys(keys);
  size_t length = random.one_in(2) ? keys.size() : 2;
  for (auto start = keys.begin(); start != keys.end();) {
    const auto end = start + std::min(static_cast<ptrdiff_t>(length), keys.end() - start);
    std::rotate(start, start + 1, end);
    start = end;
    while (!is_prime(++length)) continue;
  }
}

uint64_t luck_of(const GridCell& cell, int64_t row, int64_t column) {
  return combine(cell.salt, static_cast<uint64_t>(row * cell.columns + column));
}

// Rooms at even places, each open to the one above it or to its left.
bool in_maze(const GridCell& cell) {
  if (cell.row % 2 == cell.column % 2) return cell.row % 2 == 1;
  const int64_t row = cell.row + cell.row % 2;
  const int64_t column = cell.column + cell.column % 2;
  const bool opens_upward = column == 0 || (row > 0 && luck_of(cell, row, column) % 2 == 0);
  return opens_upward != (cell.row % 2 == 1);
}

bool in_rings(const GridCell& cell) {
  const int64_t ring =
      std::min({cell.row, cell.column, cell.rows - 1 - cell.row, cell.columns - 1 - cell.column});
  const bool door = cell.row == cell.rows / 2 && (cell.column < cell.columns / 2) == (ring % 4 == 1);
  return ring % 2 == 1 && !door;
}

}  // namespace

const ShapeMenu<OrderShape>& order_shapes() {
  static const ShapeMenu<OrderShape> menu{
      "order",
      {{"random", nullptr},
       {"ascending", [](SortKeys& keys, bool, Random&) { sort_keys(keys); }},
       {"descending",
        [](SortKeys& keys, bool, Random&) { by_rank(keys, [&](size_t i) { return keys.size() - 1 - i; }); }},
       {"nearly-sorted",
        [](SortKeys& keys, bool, Random& random) {
          sort_keys(keys);
          if (random.one_in(2)) std::ranges::reverse(keys);
          for (size_t swaps = 1 + random.below(1 + keys.size() / 100); swaps > 0; --swaps) {
            const size_t first = random.below(keys.size());
            std::swap(keys[first], keys[random.below(keys.size())]);
          }
        }},
       {"organ-pipe",
        [](SortKeys& keys, bool, Random&) {
          by_rank(keys, [&](size_t i) { return std::min(2 * i, 2 * (keys.size() - i) - 1); });
        }},
       {"valley",
        [](SortKeys& keys, bool, Random&) {
          by_rank(keys,
                  [&](size_t i) { return keys.size() - 1 - std::min(2 * i, 2 * (keys.size() - i) - 1); });
        }},
       {"zigzag",
        [](SortKeys& keys, bool, Random&) {
          by_rank(keys, [&](size_t i) { return i % 2 == 0 ? i / 2 : keys.size() - 1 - i / 2; });
        }},
       {"runs",
        [](SortKeys& keys, bool, Random& random) {
          const auto length = static_cast<ptrdiff_t>(some_length(keys.size(), random));
          for (ptrdiff_t at = 0; at < std::ssize(keys); at += length)
            std::sort(keys.begin() + at, keys.begin() + std::min(at + length, std::ssize(keys)));
        }},
       {"palindrome",
        [](SortKeys& keys, bool may_repeat, Random&) {
          if (may_repeat) std::copy_n(keys.begin(), keys.size() / 2, keys.rbegin());
        }},
       {"periodic", periodic},
       {"fibonacci", fibonacci_word},
       {"thue-morse",
        [](SortKeys& keys, bool may_repeat, Random&) {
          spell(keys, may_repeat, [](size_t i) { return static_cast<size_t>(std::popcount(i) % 2); });
        }},
       {"ruler",
        [](SortKeys& keys, bool may_repeat, Random&) {
          spell(keys, may_repeat, [](size_t i) { return static_cast<size_t>(std::countr_zero(i + 1)); });
        }},
       {"blocks",
        [](SortKeys& keys, bool, Random& random) {
          sort_keys(keys);
          nest_blocks(keys, random);
        }},
       {"cycles", in_cycles},
       {"middle-pivot", against_middle_pivot},
       {"median-of-three", against_median_of_three}}};
  return menu;
}

const ShapeMenu<GridShape>& grid_shapes() {
  using At = const GridCell&;
  static const ShapeMenu<GridShape> menu{
      "grid",
      {{"random", nullptr},
       {"sparse",
        [](At cell) {
          return luck_of(cell, cell.row, cell.column) % pick_by_salt<uint64_t>(cell.salt, {4, 10, 100}) == 0;
        }},
       {"snake",
        [](At cell) {
          return cell.row % 2 == 1 && cell.column != (cell.row % 4 == 1 ? cell.columns - 1 : 0);
        }},
       {"checkered", [](At cell) { return (cell.row + cell.column) % 2 == 1; }},
       {"stripes",
        [](At cell) {
          return pick_by_salt(cell.salt, {cell.row, cell.column}) % 2 == 1;
        }},
       {"blocks",
        [](At cell) {
          return luck_of(cell, cell.row * 5 / cell.rows, cell.column * 5 / cell.columns) % 3 == 0;
        }},
       {"triangle", [](At cell) { return cell.row * cell.columns < cell.column * cell.rows; }},
       {"rings", in_rings},
       {"maze", in_maze}}};
  return menu;
}

}  // namespace judge::input
