format: 1
title: Score Difference
limits: {time: 2s, memory: 256MiB}
statement: |
  A $4 \times 4$ board is filled with sixteen pieces, numbered 1 to 16. Two players take turns. On a turn, a
  player takes one piece off the board and scores its number.

  Not every piece is free to take. A piece on the border always is. Any other piece is free only if it can slide
  off the board through empty squares, stepping up, down, left or right; its path may turn.

  The game ends when the board is empty. Each player wants their own score minus the other's to be as large as
  possible, and neither makes a mistake. Find the first player's score minus the second player's.

  The problem is by _efer_, from TopCoder SRM 328 (Division II, level three).
function:
  class: ScoreDifference
  method: maximize
  parameters: {board: "string[]"}
  returns: int
input:
  - board: grid(4, 4, shuffle(1..16))
examples:
  - input: |
      12 4 5 13
      3 14 16 9
      11 6 15 8
      2 1 7 10
    output: 2
  - input: |
      15 16 11 12
      10 13 4 7
      1 2 8 6
      9 5 3 14
    output: 6
  - input: |
      6 8 1 16
      10 15 9 3
      2 5 7 14
      13 12 11 4
    output: 10
  - input: |
      9 8 3 1
      10 6 15 5
      12 7 4 11
      14 13 16 2
    output: 16
reference: ../../reference/score_difference/reference.cpp
brute: ../../reference/score_difference/brute.cpp
tests:
  - count: 40
