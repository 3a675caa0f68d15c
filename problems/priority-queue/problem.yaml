format: 1
title: Priority Queue
limits: {time: 2s, memory: 256MiB}
statement: |
  Keep a collection of numbers, empty at first, under $q$ operations. `insert x` adds $x$, even if it is there already.
  `delete` removes one copy of the largest number.

  For each `delete`, print a line with the number removed, or `empty` if there was none.
input:
  - q: int(1, 200000)
  - repeat: q
    each:
      - one_of:
          - op: const("insert")
            x: int(1, 10^9)
          - op: const("delete")
examples:
  - input: |
      7
      insert 4
      insert 9
      insert 4
      delete
      delete
      delete
      delete
    output: |
      9
      4
      4
      empty
reference: ../../reference/priority_queue/reference.cpp
brute: {source: ../../reference/priority_queue/brute.cpp, with: {q: 1..1000}}
tests:
  - {group: small, points: 30, count: 12, with: {q: 1..100}}
  - {group: large, points: 70, count: 12}
  - {group: large, generator: fill_then_drain.cpp, args: [200000]}
