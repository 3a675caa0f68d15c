// The right search, but it remembers nothing, and so tries trillions of games.
#include <algorithm>
#include <cstdio>

int pieces[16];

int lead(int taken) {
  if (taken == 0xFFFF) return 0;
  int best = -1000;
  for (int s = 0; s < 16; ++s) {
    const bool middle = s == 5 || s == 6 || s == 9 || s == 10;
    if (taken >> s & 1 || (middle && !(taken >> (s - 4) & 0b100101001))) continue;
    best = std::max(best, pieces[s] - lead(taken | 1 << s));
  }
  return best;
}

int main() {
  for (int& piece : pieces) std::scanf("%d", &piece);
  std::printf("%d\n", lead(0));
}
