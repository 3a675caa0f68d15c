# Right, but searches all the numbers for the largest.
import sys

values = []
for line in sys.stdin.readlines()[1:]:
    if line.startswith("insert"):
        values.append(int(line.split()[1]))
    elif values:
        print(largest := max(values))
        values.remove(largest)
    else:
        print("empty")
