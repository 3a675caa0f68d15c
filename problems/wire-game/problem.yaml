format: 1
title: The Wire Game
limits: {time: 2s, memory: 256MiB}
statement: |
  A row has $n$ white and $n$ black dots, at positions 1 to $2n$. A wire joins a white dot and a black dot, in
  either order. The wire between positions $i < j$ costs $j - i$. A dot takes only one wire, and wires may cross.

  Two players take turns to add a wire until no dot is free, and each pays for their own wires. Each wants the
  other's total minus their own to be as large as possible. Neither makes a mistake.

  Print the second player's total minus the first player's.
input:
  - n: int(1, 10)
  - dots: shuffle(n * "W", n * "B")
examples:
  - input: |
      3
      W W B W B B
    output: -3
  - input: |
      4
      W W W W B B B B
    output: 4
  - input: |
      4
      W B W B B W W B
    output: 2
reference: ../../reference/wire_game/reference.cpp
brute: {source: ../../reference/wire_game/brute.cpp, with: {n: 1..5}}
tests:
  - {group: small, points: 30, count: 12, with: {n: 1..5}}
  - {group: large, points: 70, count: 12}
