#include <gtest/gtest.h>

#include "reference/heap_construction/brute.h"
#include "reference/heap_construction/reference.h"
#include "reference/heapsort/brute.h"
#include "reference/heapsort/reference.h"
#include "reference/priority_queue/brute.h"
#include "reference/priority_queue/reference.h"

namespace heap {
namespace {

// Every list of `size` numbers from `low` to `high`, in order.
std::vector<Heap> all_lists(size_t size, int low, int high) {
  if (size == 0) return {{}};
  std::vector<Heap> lists;
  for (const Heap& start : all_lists(size - 1, low, high)) {
    for (int last = low; last <= high; ++last) lists.emplace_back(start).push_back(last);
  }
  return lists;
}

TEST(Heaps, TheKnownValues) {
  for (const auto& [values, top_down, built, sorted] : std::vector<std::array<Heap, 4>>{
           {{{4, 6, 1, 9, 5}, {9, 6, 1, 4, 5}, {9, 6, 1, 4, 5}, {5, 4, 1, 6, 9}}},
           {{{1, 8, 6, 5, 3, 7, 4}, {8, 5, 7, 1, 3, 6, 4}, {8, 5, 7, 1, 3, 6, 4}, {6, 5, 4, 1, 3, 7, 8}}},
           {{{1, 2, 3}, {3, 1, 2}, {3, 2, 1}, {1, 2, 3}}}}) {
    EXPECT_EQ(heap_construction::reference(values), std::pair(top_down, built));
    EXPECT_EQ(heapsort::reference(values, 2), sorted);
  }
}

TEST(Heaps, EachReferenceAgreesWithItsBruteForceOnAllSmallInputs) {
  for (int n = 1; n <= 6; ++n) {
    for (const Heap& values : all_lists(static_cast<size_t>(n), 1, std::min(n, 5))) {
      ASSERT_EQ(heap_construction::reference(values), heap_construction::brute(values));
      for (size_t k = 0; k < values.size(); ++k)
        ASSERT_EQ(heapsort::reference(values, k), heapsort::brute(values, k));
    }
  }
  for (const Heap& operations : all_lists(8, priority_queue::kNothing, 3)) {
    ASSERT_EQ(priority_queue::reference(operations), priority_queue::brute(operations));
  }
}

TEST(Heaps, TheConstructionsFirstDifferOnOneTwoThree) {
  std::vector<Heap> differing;
  for (size_t n = 1; n <= 3; ++n) {
    for (const Heap& values : all_lists(n, 1, 3)) {
      const auto [top_down, built] = heap_construction::reference(values);
      if (top_down != built) differing.push_back(values);
    }
  }
  EXPECT_EQ(differing, (std::vector<Heap>{{1, 2, 3}}));
}

}  // namespace
}  // namespace heap
