import solution  # type: ignore[import]

print(solution.add(*map(int, input().split())))
