// Memoised search over the sets of free dots.
#include <climits>
#include <iostream>
#include <string>
#include <unordered_map>

namespace {

struct Choice {
  int margin = 0;
  int i = 0;
  int j = 0;
};

Choice best_move(const std::string& dots, unsigned free) {
  static std::unordered_map<unsigned, Choice> known{{0, {}}};
  if (const auto found = known.find(free); found != known.end()) return found->second;
  Choice best{INT_MIN};
  const int size = static_cast<int>(dots.size());
  for (int i = 0; i < size; ++i) {
    for (int j = i + 1; j < size; ++j) {
      const unsigned ends = 1U << i | 1U << j;
      if ((free & ends) != ends || dots[i] == dots[j]) continue;
      const int margin = i - j - best_move(dots, free ^ ends).margin;
      if (margin > best.margin) best = {margin, i + 1, j + 1};
    }
  }
  return known[free] = best;
}

}  // namespace

int main() {
  size_t n = 0;
  std::cin >> n;
  std::string dots(2 * n, '.');
  for (char& dot : dots) std::cin >> dot;
  std::string side;
  std::cin >> side;
  bool mine = side == "first";
  for (unsigned free = (1U << dots.size()) - 1; free != 0; mine = !mine) {
    Choice move = mine ? best_move(dots, free) : Choice{};
    if (mine) std::cout << move.i << ' ' << move.j << std::endl;
    if (!mine && !(std::cin >> move.i >> move.j)) return 1;
    free ^= 1U << (move.i - 1) | 1U << (move.j - 1);
  }
}
