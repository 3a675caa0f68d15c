// Lets a piece slide only in a straight line.
#include <algorithm>
#include <cstdio>

int pieces[16], lead[1 << 16];

bool slides(int square, int taken, int down, int right) {
  for (int row = square / 4 + down, column = square % 4 + right; row >= 0 && row < 4 && column >= 0 && column < 4;
       row += down, column += right) {
    if (!(taken >> (4 * row + column) & 1)) return false;
  }
  return true;
}

int main() {
  for (int& piece : pieces) std::scanf("%d", &piece);
  for (int taken = 0xFFFE; taken >= 0; --taken) {
    lead[taken] = -1000;
    for (int s = 0; s < 16; ++s) {
      if (taken >> s & 1) continue;
      if (slides(s, taken, 1, 0) || slides(s, taken, -1, 0) || slides(s, taken, 0, 1) || slides(s, taken, 0, -1)) {
        lead[taken] = std::max(lead[taken], pieces[s] - lead[taken | 1 << s]);
      }
    }
  }
  std::printf("%d\n", lead[0]);
}
