format: 1
title: Dot Connections
limits: {time: 2s, memory: 256MiB}
statement: |
  A row has $2n$ dots, one unit apart. Each has a label from 1 to $n$, and each label is on exactly two dots. A wire
  joins every two dots with the same label. Print the total length of the wires.
input:
  - n: int(1, 200000)
  - labels: shuffle(1..n, 1..n)
examples:
  - input: |
      3
      1 2 2 3 1 3
    output: 7
reference: ../../reference/dot_connections/reference.cpp
brute: {source: ../../reference/dot_connections/brute.cpp, with: {n: 1..1000}}
tests:
  - {group: small, points: 30, count: 12, with: {n: 1..1000}}
  - {group: large, points: 70, count: 12}
