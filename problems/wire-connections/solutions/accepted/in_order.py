"""Joining the k-th white dot to the k-th black dot is optimal too."""

input()
dots = input().split()
white = [position for position, dot in enumerate(dots, 1) if dot == "W"]
black = [position for position, dot in enumerate(dots, 1) if dot == "B"]
wires = [(min(white[k], black[k]), max(white[k], black[k])) for k in range(len(white))]
print(sum(j - i for i, j in wires))
print("\n".join(f"{i} {j}" for i, j in wires))
