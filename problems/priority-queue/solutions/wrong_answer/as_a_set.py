# Keeps only one copy of each number.
import sys

values = set()
for line in sys.stdin.readlines()[1:]:
    if line.startswith("insert"):
        values.add(int(line.split()[1]))
    elif values:
        print(largest := max(values))
        values.remove(largest)
    else:
        print("empty")
