#include "judge/core/generate/order_shapes.h"

#include <algorithm>
#include <bit>
#include <boost/sort/pdqsort/pdqsort.hpp>
#include <numeric>

#include "judge/core/input/number_theory.h"

namespace judge::input {
namespace {

void sort_keys(SortKeys& keys) { boost::sort::pdqsort_branchless(keys.begin(), keys.end()); }

// Permutes the keys so that position i gets the key that is number rank(i) in ascending order, counting from
// 0.
template <typename Rank>
void arrange_by_rank(SortKeys& keys, const Rank& rank) {
  SortKeys sorted = keys;
  sort_keys(sorted);
  for (size_t i = 0; i < keys.size(); ++i) keys[i] = sorted[rank(i)];
}

// Arranges the keys to follow a pattern, in which position i has the letter letter(i), a small number. If
// duplicates are allowed, each letter becomes one fixed key. Otherwise the keys are permuted so that
// positions with a higher letter get higher keys.
template <typename Letter>
void follow_pattern(SortKeys& keys, Duplicates duplicates, const Letter& letter) {
  constexpr size_t kMaxLetters = 64;
  if (duplicates == Duplicates::allowed) {
    SortKeys alphabet;
    // The stride grows, so that a long list with few distinct keys is only sampled.
    for (size_t i = 0; i < keys.size() && alphabet.size() < kMaxLetters; i += 1 + i / 256) {
      if (std::ranges::find(alphabet, keys[i]) == alphabet.end()) alphabet.push_back(keys[i]);
    }
    for (size_t i = 0; i < keys.size(); ++i) keys[i] = alphabet[letter(i) % alphabet.size()];
    return;
  }
  // A counting sort of the positions by letter gives each position its rank.
  std::vector<size_t> next_rank(kMaxLetters + 1);
  for (size_t i = 0; i < keys.size(); ++i) ++next_rank[letter(i) % kMaxLetters + 1];
  std::partial_sum(next_rank.begin(), next_rank.end(), next_rank.begin());
  arrange_by_rank(keys, [&](size_t i) { return next_rank[letter(i) % kMaxLetters]++; });
}

// Draws the length of a period or a run in a list of this size: very short, the square root, or a third of
// the list.
size_t pattern_length(size_t size, Random& random) {
  const auto root = static_cast<size_t>(square_root(size));
  const size_t few = 2 + random.below(8);
  return std::max<size_t>(1, pick_by_salt<size_t>(random.next(), {2, 3, few, root, size / 3}));
}

// Makes the list repeat with some period, which gives string algorithms many overlapping matches.
void periodic(SortKeys& keys, Duplicates duplicates, Random& random) {
  const size_t period = pattern_length(keys.size(), random);
  // A very short period is built from distinct keys, since its first keys might all be equal by chance.
  if (duplicates == Duplicates::forbidden || period <= 3)
    return follow_pattern(keys, duplicates, [&](size_t i) { return i % period; });
  for (size_t i = period; i < keys.size(); ++i) keys[i] = keys[i - period];
}

// Follows the Fibonacci word 01001010..., made by replacing 0 with 01 and 1 with 0. It is highly repetitive
// without being periodic, and a worst case for many string algorithms.
void fibonacci_word(SortKeys& keys, Duplicates duplicates, Random& /*random*/) {
  std::vector<uint8_t> word{0, 1};
  for (size_t read = 1; word.size() < keys.size(); ++read) {
    word.push_back(0);
    if (word[read] == 0) word.push_back(1);
  }
  follow_pattern(keys, duplicates, [&](size_t i) { return size_t{word[i]}; });
}

// Cuts sorted keys into a few blocks, does the same within each block, and shuffles the blocks. The result
// has many nested stretches of consecutive ranks, which a random permutation almost never has.
void nest_blocks(std::span<int64_t> keys, Random& random) {
  if (keys.size() <= 5) return Random(random.next()).shuffle(keys);
  SortKeys cuts{0, std::ssize(keys)};
  for (size_t cuts_left = 1 + random.below(4); cuts_left > 0; --cuts_left)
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

// Makes a quicksort that takes its pivot from the middle always pick the largest key, and so take quadratic
// time. `bias` guesses whether that quicksort rounds the middle up or down.
void against_middle_pivot(SortKeys& keys, Duplicates /*duplicates*/, Random& random) {
  const size_t bias = random.below(2);
  sort_keys(keys);
  for (size_t i = 2; i < keys.size(); ++i) std::swap(keys[i], keys[(i + bias) / 2]);
}

// Builds Musser's "median-of-3 killer" sequence, for a quicksort whose pivot is the median of the first,
// middle and last keys.
void against_median_of_three(SortKeys& keys, Duplicates /*duplicates*/, Random& /*random*/) {
  const size_t half = keys.size() / 4 * 2;
  arrange_by_rank(keys, [&](size_t i) {
    if (i >= 2 * half) return i;
    if (i >= half) return 2 * (i - half) + 1;
    return i % 2 == 0 ? i : half + i - 1;
  });
}

// Builds a permutation that is one long cycle, or has cycles of lengths 2, 3, 5, 7, and so on. The second
// kind has a huge order, since that is the least common multiple of the lengths.
void arrange_in_cycles(SortKeys& keys, Duplicates /*duplicates*/, Random& random) {
  sort_keys(keys);
  size_t length = random.one_in(2) ? keys.size() : 2;
  for (auto start = keys.begin(); start != keys.end();) {
    const auto end = start + std::min(static_cast<ptrdiff_t>(length), keys.end() - start);
    std::rotate(start, start + 1, end);
    start = end;
    ++length;
    while (!is_prime(length)) ++length;
  }
}

// Returns a pseudo-random number that depends only on the grid's salt and this row and column.
uint64_t cell_hash(const GridCell& cell, int64_t row, int64_t column) {
  return combine(cell.salt, static_cast<uint64_t>(row * cell.columns + column));
}

// Builds a maze with exactly one path between any two rooms. The rooms are the cells with an even row and
// column, and each room opens either upward or to the left.
bool is_maze_wall(const GridCell& cell) {
  if (cell.row % 2 == cell.column % 2) return cell.row % 2 == 1;
  // This cell lies between two rooms. The room below it or to its right decides whether it is open.
  const int64_t row = cell.row + cell.row % 2;
  const int64_t column = cell.column + cell.column % 2;
  const bool opens_upward = column == 0 || (row > 0 && cell_hash(cell, row, column) % 2 == 0);
  return opens_upward != (cell.row % 2 == 1);
}

// Builds concentric walls with one door each. The doors alternate between the left and the right, so the path
// to the centre is long.
bool is_ring_wall(const GridCell& cell) {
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
       {"ascending", [](SortKeys& keys, Duplicates, Random&) { sort_keys(keys); }},
       {"descending", [](SortKeys& keys, Duplicates,
                         Random&) { arrange_by_rank(keys, [&](size_t i) { return keys.size() - 1 - i; }); }},
       // The list is ascending or descending, apart from random swaps of about 1% of its keys.
       {"nearly-sorted",
        [](SortKeys& keys, Duplicates, Random& random) {
          sort_keys(keys);
          if (random.one_in(2)) std::ranges::reverse(keys);
          for (size_t swaps = 1 + random.below(1 + keys.size() / 100); swaps > 0; --swaps) {
            const size_t first = random.below(keys.size());
            std::swap(keys[first], keys[random.below(keys.size())]);
          }
        }},
       // The keys rise to the middle and then fall.
       {"organ-pipe",
        [](SortKeys& keys, Duplicates, Random&) {
          arrange_by_rank(keys, [&](size_t i) { return std::min(2 * i, 2 * (keys.size() - i) - 1); });
        }},
       // The keys fall to the middle and then rise.
       {"valley",
        [](SortKeys& keys, Duplicates, Random&) {
          arrange_by_rank(
              keys, [&](size_t i) { return keys.size() - 1 - std::min(2 * i, 2 * (keys.size() - i) - 1); });
        }},
       // The smallest and the largest remaining keys alternate.
       {"zigzag",
        [](SortKeys& keys, Duplicates, Random&) {
          arrange_by_rank(keys, [&](size_t i) { return i % 2 == 0 ? i / 2 : keys.size() - 1 - i / 2; });
        }},
       // The list consists of ascending runs of equal length.
       {"runs",
        [](SortKeys& keys, Duplicates, Random& random) {
          const auto length = static_cast<ptrdiff_t>(pattern_length(keys.size(), random));
          for (ptrdiff_t at = 0; at < std::ssize(keys); at += length)
            std::sort(keys.begin() + at, keys.begin() + std::min(at + length, std::ssize(keys)));
        }},
       {"palindrome",
        [](SortKeys& keys, Duplicates duplicates, Random&) {
          if (duplicates == Duplicates::allowed) std::copy_n(keys.begin(), keys.size() / 2, keys.rbegin());
        }},
       {"periodic", periodic},
       {"fibonacci", fibonacci_word},
       // The Thue-Morse word 01101001... makes polynomial hashes modulo 2^64 collide.
       {"thue-morse",
        [](SortKeys& keys, Duplicates duplicates, Random&) {
          follow_pattern(keys, duplicates,
                         [](size_t i) { return static_cast<size_t>(std::popcount(i) % 2); });
        }},
       // The ruler sequence 0102010301020... ("abacaba") consists of nested palindromes.
       {"ruler",
        [](SortKeys& keys, Duplicates duplicates, Random&) {
          follow_pattern(keys, duplicates,
                         [](size_t i) { return static_cast<size_t>(std::countr_zero(i + 1)); });
        }},
       {"blocks",
        [](SortKeys& keys, Duplicates, Random& random) {
          sort_keys(keys);
          nest_blocks(keys, random);
        }},
       {"cycles", arrange_in_cycles},
       {"middle-pivot", against_middle_pivot},
       {"median-of-three", against_median_of_three}}};
  return menu;
}

const ShapeMenu<GridShape>& grid_shapes() {
  using At = const GridCell&;
  static const ShapeMenu<GridShape> menu{
      "grid",
      {{"random", nullptr},
       // One cell in 4, 10 or 100 is a wall.
       {"sparse",
        [](At cell) {
          return cell_hash(cell, cell.row, cell.column) % pick_by_salt<uint64_t>(cell.salt, {4, 10, 100}) ==
                 0;
        }},
       // Every other row is a wall with a gap at alternating ends, so one path winds through the whole grid.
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
          // The grid is cut into 5 by 5 blocks, and about a third of them are solid wall.
          return cell_hash(cell, cell.row * 5 / cell.rows, cell.column * 5 / cell.columns) % 3 == 0;
        }},
       // The cells above the diagonal are walls.
       {"triangle", [](At cell) { return cell.row * cell.columns < cell.column * cell.rows; }},
       {"rings", is_ring_wall},
       {"maze", is_maze_wall}}};
  return menu;
}

}  // namespace judge::input
