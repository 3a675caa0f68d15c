# Assumes that the shortest wire is always the best move.
input()
dots = input().split()
free = list(enumerate(dots, 1))
wires = []
while free:
    _, k = min((b[0] - a[0], k) for k, (a, b) in enumerate(zip(free, free[1:])) if a[1] != b[1])
    wires.append((free[k][0], free[k + 1][0]))
    del free[k : k + 2]
print(sum((j - i) * (1 if turn % 2 else -1) for turn, (i, j) in enumerate(wires)))
