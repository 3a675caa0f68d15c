"""Imported by a Python program that instrument.py has rewritten. At the exit it writes what trace.c writes."""

import atexit
import operator
import os

SITES = 1 << 14
MAX_KEYS = 2048
LIMIT = 1 << 63
OPERATORS = (operator.lt, operator.le, operator.gt, operator.ge, operator.eq, operator.ne)
TRACE_FILE = os.path.abspath("feedback/trace")

counts: "list[int]" = []
closest: "dict[int, tuple[int, int, int]]" = {}  # for each comparison, the distance and the two sides
keys: "set[int]" = set()

TYPE_CHECKING = False  # Importing `typing` would slow every run.
if TYPE_CHECKING:
    from typing import Any


def start(blocks: int) -> None:
    counts.extend([0] * blocks)


def step(block: int) -> bool:
    counts[block] += 1
    return True


def compare(site: int, which: int, left: "Any", right: "Any") -> "Any":
    a, b = left, right
    if type(a) is str and type(b) is str and len(a) == 1 == len(b):
        a, b = ord(a), ord(b)
    if type(a) is int and type(b) is int:
        distance = abs(a - b)
        if site not in closest or distance < closest[site][0]:
            closest[site] = distance, a, b
    return OPERATORS[which](left, right)


def key_in(table: "Any", key: "Any") -> "Any":
    if type(key) is int and len(keys) < MAX_KEYS and isinstance(table, (dict, set)):
        keys.add(key)
    return key


def all_keys(items: "Any") -> "Any":
    """Takes the argument of a call such as set(items)."""
    if type(items) is list:
        for item in items[:MAX_KEYS]:
            key_in(keys, item)
        return items
    if type(items).__name__ in ("generator", "map", "accumulate"):
        return (key_in(keys, item) for item in items)
    return items


@atexit.register
def write_trace() -> None:
    records = [(4 * (block % SITES), count, 0) for block, count in enumerate(counts) if count]
    records += [(4 * site + 1, a, b) for site, (_, a, b) in closest.items()]
    records += [(2, key, 0) for key in keys]
    words = (word for record in records if all(-LIMIT <= word < LIMIT for word in record) for word in record)
    with open(TRACE_FILE, "wb") as file:
        file.write(b"".join(word.to_bytes(8, "little", signed=True) for word in words))
