// An ordinary program. On a board this small, a middle piece is free exactly when a neighbour is empty.
#include <algorithm>
#include <array>
#include <climits>
#include <iostream>
#include <vector>

int main() {
  std::array<int, 16> pieces{};
  for (int& piece : pieces) std::cin >> piece;
  std::vector<int> lead(1 << 16);
  for (int taken = 0xFFFE; taken >= 0; --taken) {
    lead[taken] = INT_MIN;
    for (int square = 0; square < 16; ++square) {
      const bool middle = square == 5 || square == 6 || square == 9 || square == 10;
      const bool blocked = middle && (taken >> (square - 4) & 0b100101001) == 0;
      if ((taken >> square & 1) != 0 || blocked) continue;
      lead[taken] = std::max(lead[taken], pieces[square] - lead[taken | 1 << square]);
    }
  }
  std::cout << lead[0] << "\n";
}
