// The best run that ends at each number either extends the one before it or starts afresh. O(n).
#include <algorithm>
#include <climits>
#include <iostream>

int main() {
  std::ios::sync_with_stdio(false);
  int n = 0;
  std::cin >> n;
  long long best = LLONG_MIN;
  long long ending_here = 0;
  for (int i = 0; i < n; ++i) {
    long long value = 0;
    std::cin >> value;
    ending_here = std::max(ending_here + value, value);
    best = std::max(best, ending_here);
  }
  std::cout << best << "\n";
}
