format: 1
title: Greedy Wiring
limits: {time: 2s, memory: 256MiB}
statement: |
  A row has $n$ white and $n$ black dots, at positions 1 to $2n$. A wire joins a white dot and a black dot, in
  either order. The wire between positions $i < j$ costs $j - i$. A dot takes only one wire, and wires may cross.

  Two players take turns to add a wire until no dot is free. Each always adds the shortest wire possible, and of
  several the leftmost. Print the first and the second player's total costs on one line, and then the wires as lines
  `i j` in the order in which they are added.
input:
  - n: int(1, 200000)
  - dots: shuffle(n * "W", n * "B")
examples:
  - input: |
      3
      W W B W B B
    output: |
      6 1
      2 3
      4 5
      1 6
  - input: |
      4
      W W W W B B B B
    output: |
      6 10
      4 5
      3 6
      2 7
      1 8
  - input: |
      4
      W B W W B B W B
    output: |
      2 6
      1 2
      4 5
      6 7
      3 8
reference: ../../reference/wire_greedy/reference.cpp
brute: {source: ../../reference/wire_greedy/brute.cpp, with: {n: 1..50}}
tests:
  - {group: small, points: 30, count: 12, with: {n: 1..50}}
  - {group: large, points: 70, count: 12}
