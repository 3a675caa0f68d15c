// The best run is the greatest rise from one prefix sum to a later one.
#include <algorithm>
#include <climits>
#include <cstdio>

int main() {
  int n = 0;
  long long prefix = 0;
  long long lowest = 0;
  long long best = LLONG_MIN;
  if (std::scanf("%d", &n) != 1) return 1;
  for (long long value = 0; n > 0 && std::scanf("%lld", &value) == 1; --n) {
    prefix += value;
    best = std::max(best, prefix - lowest);
    lowest = std::min(lowest, prefix);
  }
  std::printf("%lld\n", best);
}
