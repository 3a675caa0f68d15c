"""The library's min-heap, on negated values."""

import heapq
import sys

queue: list[int] = []
results = []
for line in sys.stdin.readlines()[1:]:
    if line.startswith("insert"):
        heapq.heappush(queue, -int(line.split()[1]))
    else:
        results.append(f"{-heapq.heappop(queue)}\n" if queue else "empty\n")
sys.stdout.write("".join(results))
