// The best run that ends at each number either extends the one before it or starts afresh. O(n).
#include <algorithm>

#include "best_run.h"

long long best_run(const std::vector<int>& a) {
  long long best = a[0];
  long long ending_here = 0;
  for (const int value : a) best = std::max(best, ending_here = std::max(ending_here, 0LL) + value);
  return best;
}
