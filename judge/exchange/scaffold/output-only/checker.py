# Called as testlib's checkers are, with the input, the output and the answer.
import sys
from pathlib import Path

given, output, answer = (Path(name).read_bytes().split() for name in sys.argv[1:4])
numbers = [int(word) for word in given[1:]]


def difference(parts: bytes) -> int:
    return abs(sum(number if part == ord("L") else -number for number, part in zip(numbers, parts)))


if len(output) != 1 or len(output[0]) != len(numbers) or output[0].strip(b"LR"):
    sys.exit(f"expected one word of {len(numbers)} letters, L or R")
theirs, ours = difference(output[0]), difference(answer[0])
print(f"points {min(1, (ours + 1) / (theirs + 1))} the sums differ by {theirs}", file=sys.stderr)
sys.exit(7)
