title: Sum of a list
input:
  - n: int(1, 10)
  - a: list(n, int(1, 10^9))
examples: [{input: "2\n1 2", output: 3}]
reference: reference.py
tests: [{count: 6}]
