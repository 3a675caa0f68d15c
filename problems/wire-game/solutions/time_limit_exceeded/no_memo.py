# Right, but remembers nothing.
input()
dots = input().split()


def moves(free: tuple[int, ...]) -> list[tuple[int, int]]:
    return [(i, j) for i in free for j in free if i < j and dots[i - 1] != dots[j - 1]]


def without(free: tuple[int, ...], i: int, j: int) -> tuple[int, ...]:
    return tuple(dot for dot in free if dot not in (i, j))


def margin(free: tuple[int, ...]) -> int:
    """What the player to move gains on the other from here on."""
    return max((i - j - margin(without(free, i, j)) for i, j in moves(free)), default=0)


print(margin(tuple(range(1, len(dots) + 1))))
