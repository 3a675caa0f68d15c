#include <iostream>

#include "best_run.h"

int main() {
  std::ios::sync_with_stdio(false);
  size_t n = 0;
  std::cin >> n;
  std::vector<int> a(n);
  for (int& value : a) std::cin >> value;
  std::cout << best_run(a) << "\n";
}
