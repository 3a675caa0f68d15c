"""Values, and what expressions make of them. The exporter joins this file to validate.py.

A value is a number, a text, a tuple of values or a bag. A real is its number of smallest decimal units.
A very long number is a Decimal: an int takes quadratic time to read, and Python may refuse to.
"""

import decimal
import math
import operator
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable
from decimal import Decimal
from functools import cached_property, reduce
from typing import Any

Data = Any  # a part of the description
Value = Any

LONGEST_INT = 100
LARGEST_INT = 10**LONGEST_INT
decimal.setcontext(decimal.Context(prec=decimal.MAX_PREC, Emax=10**7 + 1))


def integer(text: str) -> Value:
    return int(text) if len(text) <= LONGEST_INT else Decimal(text)


def key_of(value: Value) -> Any:
    """Orders numbers before all else, and makes a string equal to the text with its letters."""
    if isinstance(value, (int, Decimal)):
        return (0, value)
    if all(isinstance(item, str) and len(item) == 1 for item in value):
        return (1, "".join(value))
    return (2, tuple(key_of(item) for item in value))


class Bag:
    """A multiset of keys that is never changed: a B-tree, in which a child stands under its greatest key."""

    WIDEST = 32

    def __init__(self, keys: "list[Any]", children: "list[Bag]") -> None:
        self.keys, self.children = keys, children
        self.sizes = [child.size for child in children]
        self.size: int = sum(self.sizes) if children else len(keys)

    def __len__(self) -> int:
        return self.size

    def __getitem__(self, rank: int) -> Value:
        for child in self.children:
            if rank < child.size:
                return child[rank]
            rank -= child.size
        kind, value = self.keys[rank]
        if kind != 0:
            raise ArithmeticError("not a number")
        return value

    def rank(self, key: Any, bisect: "Callable[[list[Any], Any], int]") -> int:
        at = bisect(self.keys, key)
        if not self.children:
            return at
        return sum(self.sizes[:at]) + sum(child.rank(key, bisect) for child in self.children[at : at + 1])

    def count(self, key: Any) -> int:
        return self.rank(key, bisect_right) - self.rank(key, bisect_left)

    def pieces_after(self, key: Any, more: bool) -> "list[Bag]":
        keys, children, at = self.keys[:], self.children[:], bisect_left(self.keys, key)
        if children:
            at = min(at, len(keys) - 1)
            children[at : at + 1] = pieces = children[at].pieces_after(key, more)
            keys[at : at + 1] = [piece.keys[-1] for piece in pieces]
        elif more:
            keys.insert(at, key)
        elif keys[at : at + 1] == [key]:
            del keys[at]
        step = self.WIDEST // 2 + 1 if len(keys) > self.WIDEST else self.WIDEST
        return [Bag(keys[i : i + step], children[i : i + step]) for i in range(0, len(keys), step)]

    def changed(self, key: Any, more: bool = True) -> "Bag":
        pieces = self.pieces_after(key, more)
        return pieces[0] if len(pieces) == 1 else Bag([piece.keys[-1] for piece in pieces], pieces)


class Edges(tuple):  # type: ignore[type-arg]
    """The edges of a tree or a graph."""

    def connect(self, directed: bool) -> "Edges":
        self.directed = directed
        self.marks: dict[int, int] = {}  # for each vertex, the start of the search that reached it
        self.start: Value = None
        return self

    @cached_property
    def neighbours(self) -> "defaultdict[int, Counter[int]]":
        neighbours: defaultdict[int, Counter[int]] = defaultdict(Counter)
        for start, end, *_ in self:
            neighbours[start][end] += 1
            if not self.directed:
                neighbours[end][start] += 1
        return neighbours

    @cached_property
    def degrees(self) -> "Counter[int]":
        return Counter({vertex: sum(ends.values()) for vertex, ends in self.neighbours.items()})

    def has_path(self, start: int, end: int) -> int:
        """In an undirected graph a mark stands for a component, so it stays valid."""
        if self.directed and start != self.start:
            self.start, self.marks = start, {}
        unvisited = [] if start in self.marks else [start]
        while unvisited:
            vertex = unvisited.pop()
            if vertex not in self.marks:
                self.marks[vertex] = start
                unvisited += self.neighbours[vertex]
        return int(self.marks.get(end) == self.marks[start])


def member(parts: "tuple[Value, ...]") -> Any:
    return key_of(parts[0] if len(parts) == 1 else parts)


def numbers_in(value: Value) -> "list[Value]":
    """Of a bag, only the least and the greatest."""
    if isinstance(value, tuple):
        return [number for item in value for number in numbers_in(item)]
    if isinstance(value, Bag):
        return [item_of(value, 1), item_of(value, len(value))]
    return [] if isinstance(value, str) else [value]


def occurrences(within: Value, wanted: Any) -> int:
    if isinstance(within, Bag):
        return within.count(wanted)
    items = within if isinstance(within, tuple) else ()
    return sum(1 if key_of(item) == wanted else occurrences(item, wanted) for item in items)


def item_of(items: Value, position: int) -> Value:
    if not 1 <= position <= len(items):
        raise ArithmeticError("no such item")
    return items[position - 1]


def tidy(number: Value) -> Value:
    return int(number) if -LARGEST_INT < number < LARGEST_INT else Decimal(number)


def divided(a: Value, b: Value) -> "tuple[Value, Value]":
    """A Decimal's quotient is rounded toward zero."""
    quotient, rest = divmod(a, b)
    return (quotient - 1, rest + b) if rest and (rest < 0) != (b < 0) else (quotient, rest)


def power(base: Value, exponent: Value) -> Value:
    if exponent < 0:
        raise ArithmeticError("a negative exponent")
    return tidy((base if exponent <= LONGEST_INT else Decimal(base)) ** exponent) if exponent else 1


def is_prime(number: int) -> bool:
    """Miller and Rabin's test, with bases that make it exact up to 64 bits."""
    bases = (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    if number >= 2**64:
        raise ArithmeticError("too large")
    if number < 2 or math.gcd(number, math.prod(bases)) > 1:
        return number in bases
    twos = ((number - 1) & (1 - number)).bit_length() - 1
    for base in bases[:4] if number < 3 * 10**9 else bases:
        powers = [pow(base, (number - 1) >> twos, number)]
        while len(powers) < twos:
            powers.append(powers[-1] ** 2 % number)
        if powers[0] != 1 and number - 1 not in powers:
            return False
    return True


def comparison(holds: "Callable[[Any, Any], Any]") -> "Callable[[Value, Value], int]":
    return lambda a, b: int(holds(a, b) if type(a) is int is type(b) else holds(key_of(a), key_of(b)))


FUNCTIONS: "dict[str, Callable[..., Value]]" = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda a, b: tidy(a * b),
    "/": lambda a, b: tidy(divided(a, b)[0]),
    "%": lambda a, b: tidy(divided(a, b)[1]),
    "^": power,
    "negate": operator.neg,
    "abs": abs,
    "not": lambda a: int(not a),
    "<": comparison(operator.lt),
    "<=": comparison(operator.le),
    ">": comparison(operator.gt),
    ">=": comparison(operator.ge),
    "==": comparison(operator.eq),
    "!=": comparison(operator.ne),
    "min": lambda *values: min(numbers_in(values)),
    "max": lambda *values: max(numbers_in(values)),
    "sum": lambda *values: sum(numbers_in(values)),
    "gcd": lambda *values: reduce(lambda a, b: math.gcd(a, int(b)), numbers_in(values), 0),
    "prime": lambda a: int(is_prime(int(a))),
    "sqrt": lambda a: math.isqrt(int(a)),
    "length": len,
    "index": lambda items, position: item_of(items, int(position)),
    "count": lambda within, wanted: occurrences(within, key_of(wanted)),
    "bag": lambda *lists: reduce(Bag.changed, map(key_of, sum(lists, ())), Bag([], [])),
    "has": lambda bag, *parts: int(bag.count(member(parts)) > 0),
    "add": lambda bag, *parts: bag.changed(member(parts)),
    "remove": lambda bag, *parts: bag.changed(member(parts), False),
    "degree": lambda edges, vertex: edges.degrees[vertex],
    "edge": lambda edges, start, end: int(end in edges.neighbours[start]),
    "path": Edges.has_path,
}


def compiled(expression: Data) -> "Callable[[dict[int, Value]], Value]":
    """A function of the names' values. It raises ArithmeticError or ValueError where there is no result."""
    kind, *operands = expression
    if kind == "name":
        return operator.itemgetter(operands[0])
    if kind in ("number", "text"):
        constant = integer(operands[0]) if kind == "number" else operands[0]
        return lambda _: constant
    parts = [compiled(operand) for operand in operands]
    if kind == "and":
        return lambda values: 1 if parts[0](values) and parts[1](values) else 0
    if kind == "or":
        return lambda values: 1 if parts[0](values) or parts[1](values) else 0
    function = FUNCTIONS[kind]
    if len(parts) == 2:
        return lambda values: function(parts[0](values), parts[1](values))
    return lambda values: function(*[part(values) for part in parts])
