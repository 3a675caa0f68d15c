# The judge gives the solution this name.
import solution  # type: ignore[import]

input()
print(solution.best_run([int(word) for word in input().split()]))
