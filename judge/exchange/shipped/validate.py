#!/usr/bin/env python3
"""An input validator: exits with 42 if standard input fits the description in ITEMS, and else with 43.

A value is a number, a text or a tuple of values. A real is its number of smallest decimal units.
"""

import json
import operator
import re
import sys
from collections import Counter
from collections.abc import Callable
from typing import Any, NoReturn

Data = Any  # a part of the description
Value = Any

ITEMS: Data = json.loads("@data@")
WORD = re.compile(r"[^ \t-\r]+")
BLANK_LINE = re.compile(r"[ \t\v\f\r]*(\n|\Z)")
NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,38})(\.[0-9]{1,38})?")
ARITHMETIC: "dict[str, Callable[..., Any]]" = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "%": operator.mod,
    "negate": operator.neg,
    "abs": abs,
    "not": operator.not_,
}
AGGREGATES: "dict[str, Callable[[list[int]], int]]" = {"min": min, "max": max, "sum": sum}
COMPARISONS: "dict[str, Callable[[Any, Any], Any]]" = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


class Invalid(Exception):
    def __init__(self, position: int, cause: str) -> None:
        super().__init__(cause)
        self.position = position


def key_of(value: Value) -> Any:
    """Orders numbers before all else, and makes a string equal to the text with its letters."""
    if isinstance(value, int):
        return (0, value)
    if all(isinstance(item, str) and len(item) == 1 for item in value):
        return (1, "".join(value))
    return (2, tuple(key_of(item) for item in value))


def numbers_in(value: Value) -> "list[int]":
    if isinstance(value, tuple):
        return [number for item in value for number in numbers_in(item)]
    return [value] if isinstance(value, int) else []


def occurrences(within: Value, wanted: Any) -> int:
    items = within if isinstance(within, tuple) else ()
    return sum(1 if key_of(item) == wanted else occurrences(item, wanted) for item in items)


def parse_number(word: str, decimals: int) -> "int | None":
    match = NUMBER.fullmatch(word)
    if not match or len(match[2] or ".") - 1 != decimals:
        return None
    value = int(word.replace(".", ""))
    return None if value == 0 and word[0] == "-" else value


def flaw_of(graph: Data, vertices: int, edges: "list[tuple[int, int]]") -> str:
    is_tree = graph["edges"] is None
    pairs = {edge if graph["directed"] else (min(edge), max(edge)) for edge in edges}
    if graph["simple"] and (len(pairs) < len(edges) or any(a == b for a, b in edges)):
        return "is not simple"
    leaders: dict[int, int] = {}

    def leader(vertex: int) -> int:
        while leaders.get(vertex, vertex) != vertex:
            leaders[vertex] = leaders.get(leaders[vertex], leaders[vertex])
            vertex = leaders[vertex]
        return vertex

    for a, b in edges:
        if leader(a) != leader(b):
            leaders[leader(a)] = leader(b)
            vertices -= 1
        elif graph["acyclic"] and (is_tree or not graph["directed"]):
            return "has a cycle"
    if graph["connected"] and vertices > 1:
        return "is not connected"
    waiting = Counter(b for _, b in edges)
    if graph["directed"] and is_tree and (graph["base"] in waiting or len(waiting) < len(edges)):
        return "has an edge that does not lead away from the root"
    if graph["directed"] and graph["acyclic"]:
        successors: dict[int, list[int]] = {}
        for a, b in edges:
            successors.setdefault(a, []).append(b)
        free = [vertex for vertex in successors if vertex not in waiting]
        while free:
            for vertex in successors.pop(free.pop(), []):
                waiting[vertex] -= 1
                free += [vertex] if waiting[vertex] == 0 else []
        if successors:
            return "has a directed cycle"
    return ""


class Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.mid_line = False
        self.name = "the input"
        self.values: dict[int, Value] = {}

    def fail(self, cause: str) -> NoReturn:
        raise Invalid(self.at, f"{self.name} {cause}")

    def word(self) -> str:
        match = WORD.match(self.text, self.at + (self.mid_line and self.text.startswith(" ", self.at)))
        if not match:
            self.fail("is missing, or has the wrong whitespace before it")
        self.at, self.mid_line = match.end(), True
        return match[0]

    def peek_line(self) -> str:
        end = self.text.find("\n", self.at)
        return self.text[self.at : end if end >= 0 else len(self.text)]

    def rest_of_line(self) -> str:
        line = self.peek_line()
        skip = int(self.mid_line and line != "")
        if skip and (line[0] != " " or line == " "):
            self.fail("needs one space and then text")
        self.at, self.mid_line = self.at + len(line), True
        return line[skip:]

    def at_end_of_line(self) -> bool:
        return BLANK_LINE.match(self.text, self.at) is not None

    def end_line(self) -> None:
        if not self.text.startswith("\n", self.at):
            self.fail("is not followed by the end of the line")
        self.at, self.mid_line = self.at + 1, False

    def evaluate(self, expression: Data) -> Value:
        kind = expression[0]
        if kind == "name":
            return self.values[expression[1]]
        if kind in ("number", "text"):
            return int(expression[1]) if kind == "number" else expression[1]
        if kind in ("and", "or"):
            return int((all if kind == "and" else any)(self.evaluate(part) for part in expression[1:]))
        values = [self.evaluate(part) for part in expression[1:]]
        if kind in ARITHMETIC:
            return int(ARITHMETIC[kind](*values))
        if kind in COMPARISONS:
            return int(COMPARISONS[kind](key_of(values[0]), key_of(values[1])))
        if kind in AGGREGATES:
            return AGGREGATES[kind](numbers_in(tuple(values)))
        if kind == "length":
            return len(values[0])
        if kind == "count":
            return occurrences(values[0], key_of(values[1]))
        if kind == "index" and 1 <= values[1] <= len(values[0]):
            return values[0][values[1] - 1]
        if kind == "^" and values[1] >= 0 and (abs(values[0]) <= 1 or values[1] <= 120):
            return values[0] ** values[1]
        raise ArithmeticError(kind)

    def size(self, count: Data) -> "tuple[int, int]":
        low, high = max(0, self.evaluate(count[0])), self.evaluate(count[1])
        if low > high:
            self.fail("cannot have that size")
        return low, high

    def repeatedly(self, size: "tuple[int, int]", read_one: "Callable[[int], None]") -> None:
        """Beyond the least count, it goes on for as long as what follows fits."""
        for done in range(size[1]):
            before = self.at, self.mid_line
            if done >= size[0] and self.at == len(self.text):
                return
            try:
                read_one(done + 1)
            except Invalid:
                if done < size[0]:
                    raise
                self.at, self.mid_line = before
                return

    def scalar(self, form: Data, word: str) -> Value:
        if form["kind"] == "choice":
            for option in map(self.evaluate, form["options"]):
                if str(option) == word:
                    return option
            self.fail(f"cannot be {word[:30]!a}")
        value = parse_number(word, form["decimals"])
        if value is None or not self.evaluate(form["low"]) <= value <= self.evaluate(form["high"]):
            self.fail(f"has {word[:30]!a}, which is not a number in its range")
        return value

    def bag_of(self, shuffle: Data) -> "Counter[Value]":
        bag: Counter[Value] = Counter()
        for part in shuffle["parts"]:
            first = self.evaluate(part["first"])
            last = self.evaluate(part["last"]) if part["last"] else None
            copies = self.evaluate(part["count"]) if part["count"] else 1
            if copies < 0 or (last is not None and last - first > len(self.text)):
                self.fail("cannot have that size")
            bag.update({first: copies} if last is None else range(first, last + 1))
        return bag

    def take(self, shuffle: Data, bag: "Counter[Value]", word: str) -> Value:
        for value in (word, parse_number(word, 0)):
            if bag.get(value, 0) > 0:
                bag[value] -= 1
                return value
        if not shuffle["fill"]:
            self.fail(f"cannot hold {word[:30]!a} here")
        return self.scalar(shuffle["fill"], word)

    def shuffle(self, form: Data) -> Value:
        bag = self.bag_of(form)
        size = sum(bag.values())
        items: list[Value] = []
        if form["joined"] and size > 0:
            items = [self.take(form, bag, letter) for letter in self.word()]
        while not form["joined"] and len(items) < size and not self.at_end_of_line():
            items.append(self.take(form, bag, self.word()))
        return self.fail("lacks a value") if any(bag.values()) else tuple(items)

    def letters(self, form: Data, text: str) -> Value:
        low, high = self.size(form["size"])
        if not low <= len(text) <= high:
            self.fail(f"has {len(text)} characters")
        known = {letter: self.scalar(form["element"], letter) for letter in set(text)}
        return tuple(known[letter] for letter in text)

    def single(self, form: Data, may_be_empty: bool = False) -> Value:
        if form["kind"] == "shuffle":
            return self.shuffle(form)
        if form["kind"] != "string":
            return self.scalar(form, self.word())
        low, high = self.size(form["size"])
        empty = high == 0 or (may_be_empty and low == 0 and self.at_end_of_line())
        return self.letters(form, "" if empty else self.word())

    def sequence(self, form: Data) -> Value:
        low, high = self.size(form["size"])
        items: list[Value] = []
        while len(items) < high and not self.at_end_of_line():
            if form["index"] is not None:
                self.values[form["index"]] = len(items) + 1
            items.append(self.single(form["element"]))
        if len(items) < low:
            self.fail(f"has only {len(items)} values")
        keys = [key_of(item) for item in items] if form["sorted"] or form["distinct"] else []
        if form["sorted"] and keys != sorted(keys):
            self.fail("is not sorted")
        if form["distinct"] and len(set(keys)) < len(keys):
            self.fail("is not distinct")
        return tuple(items)

    def grid(self, form: Data) -> Value:
        element = form["element"]
        bag = self.bag_of(element) if element["kind"] == "shuffle" else None
        width = self.size(form["columns"])
        rows: list[Value] = []

        def cell(word: str) -> Value:
            return self.scalar(element, word) if bag is None else self.take(element, bag, word)

        def read_row(_: int) -> None:
            low, high = (len(rows[0]), len(rows[0])) if rows else width
            letters = self.word() if form["joined"] and not self.at_end_of_line() else ""
            cells = [cell(letter) for letter in letters]
            while not form["joined"] and len(cells) < high and not self.at_end_of_line():
                cells.append(self.single(element) if bag is None else cell(self.word()))
            if not low <= len(cells) <= high:
                self.fail(f"has a row of {len(cells)} cells")
            self.end_line()
            rows.append(tuple(cells))

        self.repeatedly(self.size(form["rows"]), read_row)
        return self.fail("lacks a value") if bag and any(bag.values()) else tuple(rows)

    def graph(self, form: Data) -> Value:
        low, high = self.size(form["vertices"])
        if form["edges"] is None and high == 0:
            self.fail("needs a vertex")
        edges: list[Value] = []

        def read_edge(_: int) -> None:
            edge = [parse_number(self.word(), 0), parse_number(self.word(), 0)]
            if any(label is None or not 0 <= label - form["base"] < high for label in edge):
                self.fail("has a vertex out of range")
            edge += [self.scalar(form["weight"], self.word())] if form["weight"] else []
            self.end_line()
            edges.append(tuple(edge))

        size = self.size(form["edges"]) if form["edges"] else (max(0, low - 1), high - 1)
        self.repeatedly(size, read_edge)
        order = max([low] + [max(edge[:2]) - form["base"] + 1 for edge in edges])
        flaw = flaw_of(form, order, [edge[:2] for edge in edges])
        return self.fail(flaw) if flaw else tuple(edges)

    def field(self, item: Data) -> None:
        self.name, form = item["name"], item["type"]
        readers = {"grid": self.grid, "graph": self.graph, "list": self.sequence}
        if form["kind"] == "line":
            value = self.letters(form, self.rest_of_line())
        elif form["kind"] in readers:
            value = readers[form["kind"]](form)
        else:
            value = self.single(form, item["ends_line"])
        self.values[item["slot"]] = value
        if item["ends_line"] and form["kind"] not in ("grid", "graph"):
            self.end_line()

    def repeat(self, item: Data) -> None:
        seen = set()
        totals = [0] * len(item["budgets"])

        def read_round(position: int) -> None:
            if item["index"] is not None:
                self.values[item["index"]] = position
            self.block(item["body"])
            if item["distinct"]:
                key = tuple(key_of(self.values[slot]) for slot in item["distinct"])
                if key in seen:
                    self.fail("repeats an earlier round")
                seen.add(key)
            for index, (cost, cap) in enumerate(item["budgets"]):
                totals[index] += self.evaluate(cost)
                if totals[index] > self.evaluate(cap):
                    self.fail("takes a sum past its maximum")

        if item["count"]:
            self.repeatedly(self.size(item["count"]), read_round)
            return
        rounds = 0
        while self.peek_line() != item["until"] and self.at < len(self.text):
            rounds += 1
            read_round(rounds)
        if item["until"] is not None:
            self.rest_of_line()
            self.end_line()

    def block(self, items: Data) -> None:
        for item in items:
            if item["kind"] == "field":
                self.field(item)
            elif item["kind"] == "repeat":
                self.repeat(item)
            elif item["kind"] == "one_of":
                match = WORD.match(self.text, self.at)
                if not match or match[0] not in item["keywords"]:
                    raise Invalid(self.at, "expected one of " + ", ".join(item["keywords"]))
                self.block(item["branches"][item["keywords"].index(match[0])])
            elif not self.evaluate(item["condition"]):
                raise Invalid(self.at, f"this breaks 'require: {item['source']}'")


def objection(text: str) -> str:
    """Why the input is invalid; empty if it is not."""
    reader = Reader(text)
    try:
        reader.block(ITEMS)
        if reader.at < len(text):
            raise Invalid(reader.at, "expected the end of the input")
    except Invalid as invalid:
        position, cause = invalid.position, str(invalid)
    except (ArithmeticError, ValueError):
        position, cause = reader.at, "with these values, an expression has no value"
    else:
        return ""
    line = text.count("\n", 0, position) + 1
    return f"line {line}: {cause}"


if __name__ == "__main__":
    reason = objection(sys.stdin.buffer.read().decode("latin-1"))
    print(reason, file=sys.stderr)
    sys.exit(43 if reason else 42)
