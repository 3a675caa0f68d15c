# Right, but each opening dot walks to the end of its own onion.
input()
dots = input().split()
wires, closing, pieces, end = [], set(), 0, 0
for i, dot in enumerate(dots):
    if i not in closing:
        j, depth = i, 1
        while depth:
            j += 1
            depth += 1 if dots[j] == dot else -1
        closing.add(j)
        wires.append((i + 1, j + 1))
        pieces += j > end
        end = max(end, j)
print(pieces)
print("\n".join(f"{i} {j}" for i, j in wires))
