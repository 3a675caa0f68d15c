"""Remembers where each label was first seen."""

input()
first: dict[str, int] = {}
print(sum(position - first.setdefault(label, position) for position, label in enumerate(input().split())))
