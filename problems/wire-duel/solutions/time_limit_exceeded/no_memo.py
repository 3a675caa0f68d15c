# Perfect, but remembers nothing.
n = int(input())
dots = input().split()
first = input() == "first"


def moves(free: tuple[int, ...]) -> list[tuple[int, int]]:
    return [(i, j) for i in free for j in free if i < j and dots[i - 1] != dots[j - 1]]


def without(free: tuple[int, ...], i: int, j: int) -> tuple[int, ...]:
    return tuple(dot for dot in free if dot not in (i, j))


def margin(free: tuple[int, ...]) -> int:
    """What the player to move gains on the other from here on."""
    return max((i - j - margin(without(free, i, j)) for i, j in moves(free)), default=0)


free = tuple(range(1, 2 * n + 1))
for turn in range(n):
    if (turn % 2 == 0) == first:
        i, j = max(moves(free), key=lambda wire: wire[0] - wire[1] - margin(without(free, *wire)))
        print(i, j, flush=True)
    else:
        i, j = map(int, input().split())
    free = without(free, i, j)
