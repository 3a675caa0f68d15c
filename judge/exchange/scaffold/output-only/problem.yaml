format: 1
generation: 3
seed: SEED  # Keep it secret: the generated tests follow from it.
title: TITLE
output_only: true
statement: |
  Split the numbers $a_1, \dots, a_n$ into two parts whose sums are as close as you can get them.

  ## Output

  One word of $n$ letters, `L` or `R`, that gives the part of each number. If the jury's sums differ by $j$ and
  yours by $d$, the output earns the share $\min(1, (j + 1) / (d + 1))$ of the test's points.

input:
  - n: int(2, 1000)
  - a: list(n, int(1, 10^6))

examples:
  - input: |
      4
      3 1 4 2
    output: LRRL

# `judge gen` writes the inputs to hand out. The output for main-001.in is to be called main-001.out.
reference: reference.py
checker: checker.py

tests:
  - {points: 100, scoring: each, count: 10}
