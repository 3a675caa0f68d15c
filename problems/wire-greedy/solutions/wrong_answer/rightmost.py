# Breaks ties to the right.
input()
dots = input().split()
free = list(enumerate(dots, 1))
wires = []
while free:
    _, k = max((a[0] - b[0], k) for k, (a, b) in enumerate(zip(free, free[1:])) if a[1] != b[1])
    wires.append((free[k][0], free[k + 1][0]))
    del free[k : k + 2]
print(*(sum(j - i for i, j in wires[first::2]) for first in (0, 1)))
print("\n".join(f"{i} {j}" for i, j in wires))
