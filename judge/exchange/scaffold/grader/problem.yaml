format: 1
generation: 3
seed: SEED  # Keep it secret: the generated tests follow from it.
title: TITLE
limits: {time: 2s, memory: 256MiB}
statement: |
  Find the largest sum of a non-empty run of consecutive numbers in $a_1, \dots, a_n$. Write this function:

      C++     long long best_run(const std::vector<int>& a)
      Java    static long bestRun(int[] a), in the class Solution
      Python  def best_run(a)

  ## Output

  The grader prints what the function returns.

input:
  - n: int(1, 10^5)
  - a: list(n, int(-10^9, 10^9))

examples:
  - input: |
      5
      2 -5 3 -1 4
    output: 6

# Each is built together with the solutions in its language. Other languages are refused.
grader: {cpp: grader.cpp, java: Grader.java, python: grader.py, headers: [best_run.h]}
reference: reference.cpp

tests:
  - {group: small, points: 30, count: 8, constraints: {n: 1..100}}
  - {group: large, points: 70, count: 8, includes: [small]}
