format: 1
title: Wire Connections
limits: {time: 2s, memory: 256MiB}
statement: |
  A row has $n$ white and $n$ black dots, at positions 1 to $2n$. A wire joins a white dot and a black dot, in
  either order. The wire between positions $i < j$ costs $j - i$. A dot takes only one wire, and wires may cross.

  Wire up all the dots as cheaply as possible. Print the least total cost, and then $n$ lines `i j` with the wires of
  any wiring that costs that much, in any order.
input:
  - n: int(1, 200000)
  - dots: shuffle(n * "W", n * "B")
examples:
  - input: |
      3
      W W B W B B
    output: |
      7
      1 6
      2 3
      4 5
  - input: |
      4
      W W W W B B B B
    output: |
      16
      1 5
      2 6
      3 7
      4 8
  - input: |
      4
      W B W W B B W B
    output: |
      6
      1 2
      3 6
      4 5
      7 8
reference: ../../reference/wire_connections/reference.cpp
brute: {source: ../../reference/wire_connections/brute.cpp, with: {n: 1..7}}
checker: {source: checker.cpp, protocol: testlib}
tests:
  - {group: small, points: 30, count: 12, with: {n: 1..7}}
  - {group: large, points: 70, count: 12}
