format: 1
title: Heapsort
limits: {time: 2s, memory: 256MiB}
statement: |
  A max-heap is kept in an array whose slots count from 1; the children of slot $i$ are slots $2i$ and $2i + 1$. A child
  and its parent swap only if the child is strictly greater. To *sink* a value, swap it with its larger child, the
  left one on a tie, for as long as that rule allows. To build a heap *bottom-up*, sink each parent, from the last to
  the root.

  A *deletion* swaps the root with the last slot of the heap, shortens the heap by that slot, and sinks the new root.

  Build a heap from the values bottom-up, make $k$ deletions, and print the whole array.
input:
  - n: int(1, 200000)
    k: int(0, n - 1)
  - values: list(n, int(1, 10^9))
examples:
  - input: |
      5 2
      4 6 1 9 5
    output: 5 4 1 6 9
  - input: |
      7 2
      1 8 6 5 3 7 4
    output: 6 5 4 1 3 7 8
  - input: |
      3 2
      1 2 3
    output: 1 2 3
reference: ../../reference/heapsort/reference.cpp
brute: {source: ../../reference/heapsort/brute.cpp, with: {n: 1..500}}
tests:
  - {group: small, points: 30, count: 12, with: {n: 1..100}}
  - {group: large, points: 70, count: 12}
  - {group: large, count: 1, with: {n: max, k: max}}
