// The queue at its fullest, with values that are slow for a sorted array in either order. The argument is q.
#include <cstdio>
#include <string>

int main(int count, char** arguments) {
  constexpr int kMiddle = 500'000'000;
  const int q = count > 1 ? std::stoi(arguments[1]) : 1;
  std::printf("%d\n", q);
  for (int i = 0; i < q; ++i)
    i < q / 3 * 2 ? std::printf("insert %d\n", kMiddle + (i % 2 == 0 ? i : -i)) : std::puts("delete");
}
