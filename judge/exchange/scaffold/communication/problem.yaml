format: 1
generation: 3
seed: SEED  # Keep it secret: the generated tests follow from it.
title: TITLE
limits: {time: 2s, memory: 256MiB}
statement: |
  Pass a number from one process to another, as a word of at most 30 letters, `a` or `b`.

  ## Interaction

  Process 0 reads $x$ and prints the word. Process 1 reads the word and prints $x$.

examples:
  - input: 5

input:
  - x: int(0, 10^9)

# The manager reads the test, and talks to each process over two FIFOs.
manager: {source: manager.py, processes: 2}
reference: reference.py

tests:
  - {group: small, points: 30, count: 4, constraints: {x: 0..29}}
  - {group: large, points: 70, count: 6, includes: [small]}

solutions:
  solutions/partially_accepted/unary.py: {groups: [small]}
