format: 1
generation: 3
seed: SEED  # Keep it secret: the generated tests follow from it.
title: TITLE
limits: {time: 2s, memory: 256MiB}
statement: |
  Find the largest sum of a non-empty run of consecutive numbers in $a_1, \dots, a_n$.

# One item for each line. Tests, validation, shrinking and the statement's constraints all come from this.
input:
  - n: int(1, 10^5)
  - a: list(n, int(-10^9, 10^9))

examples:
  - input: |
      5
      2 -5 3 -1 4
    output: 6
    note: The best run is 3, -1, 4.

reference: reference.cpp
# `judge stress` uses the brute force inside this range, and the reference beyond it.
brute: {source: brute.cpp, with: {n: 1..100}}

tests:
  - {group: small, points: 30, count: 12, constraints: {n: 1..100}}
  - {group: large, points: 70, count: 12}
