# Adds any legal wire. It is seeded by the board, so that its games can be repeated.
import random

n = int(input())
dots = input().split()
first = input() == "first"


def moves(free: tuple[int, ...]) -> list[tuple[int, int]]:
    return [(i, j) for i in free for j in free if i < j and dots[i - 1] != dots[j - 1]]


def without(free: tuple[int, ...], i: int, j: int) -> tuple[int, ...]:
    return tuple(dot for dot in free if dot not in (i, j))


free = tuple(range(1, 2 * n + 1))
for turn in range(n):
    if (turn % 2 == 0) == first:
        i, j = random.Random(str((dots, free))).choice(moves(free))
        print(i, j, flush=True)
    else:
        i, j = map(int, input().split())
    free = without(free, i, j)
