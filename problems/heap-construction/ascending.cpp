// The worst case for building top-down: every value rises to the root. The argument is n.
#include <cstdio>
#include <string>

int main(int count, char** arguments) {
  const int n = count > 1 ? std::stoi(arguments[1]) : 1;
  std::printf("%d\n", n);
  for (int value = 1; value <= n; ++value) std::printf("%d%c", value, value < n ? ' ' : '\n');
}
