// Keeps the free dots in an ordered set, and the wires between neighbours in a heap.
#include <array>
#include <iostream>
#include <queue>
#include <set>
#include <string>

int main() {
  std::ios::sync_with_stdio(false);
  int n = 0;
  std::cin >> n;
  std::string dots = ".";
  for (char dot = 0; std::cin >> dot;) dots += dot;
  dots += '.';
  std::set<int> free;
  std::priority_queue<std::pair<int, int>, std::vector<std::pair<int, int>>, std::greater<>> shortest;
  const auto consider = [&](int i, int j) {
    if (dots[i] + dots[j] == 'W' + 'B') shortest.emplace(j - i, i);
  };
  for (int i = 0; i <= 2 * n + 1; ++i) free.insert(free.end(), i);
  for (int i = 1; i < 2 * n; ++i) consider(i, i + 1);
  std::array<long long, 2> totals{};
  std::string wires;
  for (int turn = 0; turn < n;) {
    const auto [length, i] = shortest.top();
    shortest.pop();
    if (!free.contains(i) || !free.contains(i + length)) continue;
    free.erase(i);
    const auto after = free.erase(free.find(i + length));
    consider(*std::prev(after), *after);
    totals[turn++ % 2] += length;
    wires.append(std::to_string(i)).append(" ").append(std::to_string(i + length)).append("\n");
  }
  std::cout << totals[0] << ' ' << totals[1] << '\n' << wires;
}
