# Right, but each dot searches the row for its partner.
input()
dots = input().split()
wires = []
for i, dot in enumerate(dots):
    if dot != ".":
        j = dots.index("B" if dot == "W" else "W", i)
        dots[j] = "."
        wires.append((i + 1, j + 1))
print(sum(j - i for i, j in wires))
print("\n".join(f"{i} {j}" for i, j in wires))
