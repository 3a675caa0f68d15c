format: 1
title: Onions
limits: {time: 2s, memory: 256MiB}
statement: |
  A row has $n$ white and $n$ black dots, at positions 1 to $2n$. Read them from the left as brackets: a dot closes
  the latest open dot of the other colour, and if there is none, it opens. Each such pair is joined by a wire, so
  the wires nest like the layers of an onion.

  Cut the row after every prefix that has equally many dots of both colours. Print the number of pieces, and then
  the $n$ wires as lines `i j` with $i < j$, in order of $i$.
input:
  - n: int(1, 200000)
  - dots: shuffle(n * "W", n * "B")
examples:
  - input: |
      4
      W B W B B W W B
    output: |
      4
      1 2
      3 4
      5 6
      7 8
  - input: |
      3
      W W B W B B
    output: |
      1
      1 6
      2 3
      4 5
  - input: |
      4
      W B W W B B W B
    output: |
      3
      1 2
      3 6
      4 5
      7 8
reference: ../../reference/onions/reference.cpp
brute: {source: ../../reference/onions/brute.cpp, with: {n: 1..100}}
tests:
  - {group: small, points: 30, count: 12, with: {n: 1..100}}
  - {group: large, points: 70, count: 12}
