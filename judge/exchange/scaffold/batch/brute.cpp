// Adds up every run. O(n^3).
#include <algorithm>
#include <iostream>
#include <numeric>
#include <vector>

int main() {
  size_t n = 0;
  std::cin >> n;
  std::vector<long long> a(n);
  for (long long& value : a) std::cin >> value;
  long long best = a[0];
  for (auto first = a.begin(); first != a.end(); ++first) {
    for (auto last = first; last != a.end(); ++last)
      best = std::max(best, std::accumulate(first, last + 1, 0LL));
  }
  std::cout << best << "\n";
}
