// Fills a table over the sets of free white dots and free black dots.
#include <algorithm>
#include <bit>
#include <climits>
#include <iostream>
#include <vector>

int main() {
  int n = 0;
  std::cin >> n;
  std::vector<int> white;
  std::vector<int> black;
  for (int position = 0; position < 2 * n; ++position) {
    char dot = 0;
    std::cin >> dot;
    (dot == 'W' ? white : black).push_back(position);
  }
  std::vector<std::vector<int>> margin(1U << n, std::vector<int>(1U << n));
  for (unsigned whites = 1; whites < 1U << n; ++whites) {
    for (unsigned blacks = 1; blacks < 1U << n; ++blacks) {
      if (std::popcount(whites) != std::popcount(blacks)) continue;
      int best = INT_MIN;
      for (unsigned ws = whites; ws != 0; ws &= ws - 1) {
        for (unsigned bs = blacks; bs != 0; bs &= bs - 1) {
          const int i = std::countr_zero(ws);
          const int j = std::countr_zero(bs);
          best = std::max(best, -std::abs(white[i] - black[j]) - margin[whites ^ 1U << i][blacks ^ 1U << j]);
        }
      }
      margin[whites][blacks] = best;
    }
  }
  std::cout << margin.back().back() << '\n';
}
