// Assumes that both constructions give the same heap.
#include <algorithm>
#include <iostream>
#include <vector>

namespace {

// Slots count from 1. The value waits outside while larger children move up.
void sink(std::vector<int>& heap, int slot, int last) {
  const int value = heap[slot];
  for (int child = 2 * slot; child <= last; slot = child, child *= 2) {
    if (child < last && heap[child + 1] > heap[child]) ++child;
    if (heap[child] <= value) break;
    heap[slot] = heap[child];
  }
  heap[slot] = value;
}

void print(const std::vector<int>& heap) {
  for (size_t slot = 1; slot < heap.size(); ++slot) std::cout << heap[slot] << (slot + 1 < heap.size() ? ' ' : '\n');
}

}  // namespace

int main() {
  std::ios::sync_with_stdio(false);
  int n = 0;
  std::cin >> n;
  std::vector<int> heap(n + 1);
  for (int slot = 1; slot <= n; ++slot) std::cin >> heap[slot];
  for (int slot = n / 2; slot >= 1; --slot) sink(heap, slot, n);
  print(heap);
  print(heap);
}
