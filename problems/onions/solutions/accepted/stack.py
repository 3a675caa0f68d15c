"""Matches the dots with a stack, and sorts the wires afterwards."""

input()
dots = input().split()
pieces = 0
stack: list[int] = []
wires = []
for position, dot in enumerate(dots, 1):
    if stack and dots[stack[-1] - 1] != dot:
        wires.append((stack.pop(), position))
        pieces += not stack
    else:
        stack.append(position)
wires.sort()
print(pieces)
print("\n".join(f"{i} {j}" for i, j in wires))
