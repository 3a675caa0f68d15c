#include <cstdint>
#include <iostream>

int main() {
  int count = 0;
  std::cin >> count;
  int64_t sum = 0;
  for (int64_t value = 0; count > 0 && std::cin >> value; --count) sum += value;
  std::cout << sum << '\n';
}
