// Forgets that the run must not be empty.
#include <algorithm>
#include <cstdio>

int main() {
  int n;
  long long best = 0, ending_here = 0, value;
  std::scanf("%d", &n);
  while (n-- > 0) {
    std::scanf("%lld", &value);
    ending_here = std::max(ending_here + value, 0LL);
    best = std::max(best, ending_here);
  }
  std::printf("%lld\n", best);
}
