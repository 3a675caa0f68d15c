format: 1
title: Heap Construction
limits: {time: 2s, memory: 256MiB}
statement: |
  A max-heap is kept in an array whose slots count from 1; the children of slot $i$ are slots $2i$ and $2i + 1$. A child
  and its parent swap only if the child is strictly greater. To *sink* a value, swap it with its larger child, the
  left one on a tie, for as long as that rule allows. To build a heap *bottom-up*, sink each parent, from the last to
  the root.

  To build one *top-down*, append the values one at a time, and let each rise by swapping with its parent for as long
  as it can.

  Print two lines: the heap built from the values top-down, and the heap built from them bottom-up.
input:
  - n: int(1, 200000)
  - values: list(n, int(1, 10^9))
examples:
  - input: |
      5
      4 6 1 9 5
    output: |
      9 6 1 4 5
      9 6 1 4 5
  - input: |
      7
      1 8 6 5 3 7 4
    output: |
      8 5 7 1 3 6 4
      8 5 7 1 3 6 4
  - input: |
      3
      1 2 3
    output: |
      3 1 2
      3 2 1
reference: ../../reference/heap_construction/reference.cpp
brute: {source: ../../reference/heap_construction/brute.cpp, with: {n: 1..1000}}
tests:
  - {group: small, points: 30, count: 12, with: {n: 1..100}}
  - {group: small, input: "6\n1 1 4 1 1 4\n"}
  - {group: large, points: 70, count: 12}
  - {group: large, generator: ascending.cpp, args: [200000]}
