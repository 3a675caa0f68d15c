#!/usr/bin/env python3
"""An input validator: exits with 42 if standard input fits the description in ITEMS, and else with 43.

With an argument such as group=2, it has to be within that subtask's ranges too.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Callable
from typing import NoReturn

from expressions import Data, Edges, Value, compiled, integer, key_of
from structures import graph_flaw, has_way, is_alike, is_balanced, meets_layout

ITEMS: Data = json.loads("@data@")
WORD = re.compile(r"[^ \t-\r]+")
BLANK_LINE = re.compile(r"[ \t\v\f\r]*(\n|\Z)")
NUMBER = re.compile(r"-?([0-9]+)(?:\.(?=[0-9])|\Z)([0-9]*)")
MOST_IN_PAIRS = 5000
GROUP = next((word for word in sys.argv[1:] if word.startswith("group=")), "")


class Invalid(Exception):
    def __init__(self, position: int, cause: str) -> None:
        super().__init__(cause)
        self.position = position


def parse_number(word: str, decimals: int = 0, width: int = 0, optional_decimals: int = 0) -> Value:
    """None unless it is written in a way that is allowed."""
    match = NUMBER.fullmatch(word)
    if not match or match[1].lstrip("0").zfill(width or 1) != match[1]:
        return None
    left_out = decimals - len(match[2])
    if not 0 <= left_out <= optional_decimals:
        return None
    value = integer(word.replace(".", "") + "0" * left_out)
    return None if value == 0 and word[0] == "-" else value


class Series:
    """The items of a list or the rounds of a repeat, with their index and their `where`."""

    def __init__(self, reader: "Reader", form: Data) -> None:
        self.reader, self.index, self.where = reader, form["index"], form["where"]
        self.earlier: list[dict[int, Value]] = []  # what other(...) is for each
        self.count = 0

    def begin(self) -> None:
        self.reader.values[self.index] = self.count + 1

    def accept(self, item: Value = None) -> Value:
        self.count += 1
        if not self.where["clauses"]:
            return item
        values = self.reader.values
        values[self.where["item"]] = item
        for clause in self.where["clauses"]:
            if clause["looks_back"] and self.count == 1:
                continue
            if clause["pairs"] and self.count > MOST_IN_PAIRS:
                self.reader.fail("has too many items for a condition on every pair")
            holds = self.reader.function(clause["condition"])
            for others in self.earlier if clause["pairs"] else [{}]:
                values.update(others)
                if not holds(values):
                    self.reader.fail(f"breaks 'where: {clause['source']}'")
        now = {alias["slot"]: values[alias["name"]] for alias in self.where["aliases"]}
        others = {alias["slot"]: now.pop(alias["slot"]) for alias in self.where["aliases"] if alias["of_any"]}
        self.earlier += [others] if others else []
        values.update(now)
        return item

    def add(self, read: "Callable[..., Value]", *arguments: Value) -> Value:
        self.begin()
        return self.accept(read(*arguments))


class Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.at = 0
        self.mid_line = False
        self.name = "the input"
        self.values: dict[int, Value] = {}
        self.functions: dict[int, Callable[[dict[int, Value]], Value]] = {}
        self.fixed_options: dict[int, tuple[dict[str, Value], str]] = {}

    def fail(self, cause: str) -> NoReturn:
        raise Invalid(self.at, f"{self.name} {cause}")

    def word(self) -> str:
        match = WORD.match(self.text, self.at + (self.mid_line and self.text.startswith(" ", self.at)))
        if not match:
            self.fail("is missing, or has the wrong whitespace before it")
        self.at, self.mid_line = match.end(), True
        return match[0]

    def peek_line(self, words_after: int = 0) -> str:
        end = self.text.find("\n", self.at)
        line = self.text[self.at : end if end >= 0 else len(self.text)]
        for _ in range(words_after):
            line = line.rstrip(" ").rpartition(" ")[0]
        return line

    def rest_of_line(self, words_after: int = 0) -> str:
        line = self.peek_line(words_after)
        skip = int(self.mid_line and line != "")
        if skip and (line[0] != " " or line == " "):
            self.fail("needs one space and then text")
        self.at, self.mid_line = self.at + len(line), self.mid_line or line != ""
        return line[skip:]

    def at_end_of_line(self) -> bool:
        return BLANK_LINE.match(self.text, self.at) is not None

    def end_line(self) -> None:
        if not self.text.startswith("\n", self.at):
            self.fail("is not followed by the end of the line")
        self.at, self.mid_line = self.at + 1, False

    def function(self, expression: Data) -> "Callable[[dict[int, Value]], Value]":
        if id(expression) not in self.functions:
            self.functions[id(expression)] = compiled(expression)
        return self.functions[id(expression)]

    def evaluate(self, expression: Data) -> Value:
        return self.function(expression)(self.values)

    def size(self, count: Data) -> "tuple[int, int]":
        low, high = max(0, self.evaluate(count[0])), self.evaluate(count[1])
        if low > high:
            self.fail("cannot have that size")
        return low, high

    def repeatedly(self, size: "tuple[int, int]", read_one: "Callable[[], None]") -> None:
        """Beyond the least count, it goes on for as long as what follows fits."""
        for _ in range(size[0]):
            read_one()
        for _ in range(size[1] - size[0]):
            before = self.at, self.mid_line, self.values.copy()
            if self.at == len(self.text):
                return
            try:
                read_one()
            except Invalid:
                self.at, self.mid_line, self.values = before
                return

    def options(self, choice: Data) -> "tuple[dict[str, Value], str]":
        """By their texts, and as a pattern that prefers the longest."""
        if id(choice) in self.fixed_options:
            return self.fixed_options[id(choice)]
        values = {str(value): value for value in map(self.evaluate, reversed(choice["options"]))}
        result = values, "|".join(map(re.escape, sorted(values, key=len, reverse=True)))
        if all(option[0] in ("number", "text") for option in choice["options"]):
            self.fixed_options[id(choice)] = result
        return result

    def narrow(self, form: Data, value: Value, low: Value, high: Value) -> None:
        """Holds a number, a length or the position of an option to the subtask's range."""
        for ends in form["ranges"].get(GROUP, []):
            named = {"min": low, "max": high}
            first, last = (named[end] if isinstance(end, str) else self.evaluate(end) for end in ends)
            low, high = max(low, first), min(high, last)
        if not low <= value <= high:
            self.fail("is outside the range of its subtask")

    def scalar(self, form: Data, word: str) -> Value:
        if form["kind"] == "choice":
            options = self.options(form)[0]
            if GROUP in form["ranges"] and word in options:
                texts = [str(self.evaluate(option)) for option in form["options"]]
                self.narrow(form, texts.index(word), 0, len(texts) - 1)
            return options[word] if word in options else self.fail(f"cannot be {word[:30]!a}")
        value = parse_number(word, form["decimals"], form["width"], form["optional_decimals"])
        for low, high in form["pieces"] or [(form["low"], form["high"])]:
            if value is not None and self.evaluate(low) <= value <= self.evaluate(high):
                if GROUP in form["ranges"]:
                    self.narrow(form, value, self.evaluate(form["low"]), self.evaluate(form["high"]))
                return value
        self.fail(f"has {word[:30]!a}, which is not a number in its range")

    def pattern(self, part: Data, meets_next: bool) -> str:
        """A part of a token takes all that it can, but a padded number leaves the next part its digits."""
        if part["kind"] == "number" and part["width"] and meets_next:
            return f"-?[0-9]{{{part['width']}}}"
        if part["kind"] == "number" and part["optional_decimals"]:
            return rf"-?[0-9]+(?:\.[0-9]{{1,{part['decimals']}}})?"
        if part["kind"] == "number":
            return "-?[0-9]+" + (rf"\.[0-9]{{{part['decimals']}}}" if part["decimals"] else "")
        one = self.options(part.get("element", part))[1]
        return one if part["kind"] == "choice" else f"(?:{one}){{0,{self.size(part['size'])[1]}}}"

    def token(self, form: Data, word: str) -> Value:
        texts, rest = form["texts"], word
        parts: list[Value] = []
        for part, before, after in zip(form["parts"], texts, texts[1:]):
            meets_next = not after and len(parts) + 1 < len(form["parts"])
            match = re.match(f"{re.escape(before)}({self.pattern(part, meets_next)})", rest)
            if not match:
                break
            parts.append((self.letters if part["kind"] == "string" else self.scalar)(part, match[1]))
            rest = rest[match.end() :]
        if len(parts) < len(form["parts"]) or rest != texts[-1]:
            self.fail(f"has {word[:30]!a}, which is not of its form")
        return tuple(parts)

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
        for value in (word, parse_number(word)):
            if bag.get(value, 0) > 0:
                bag[value] -= 1
                return value
        if not shuffle["fill"]:
            self.fail(f"cannot hold {word[:30]!a} here")
        return self.scalar(shuffle["fill"], word)

    def shuffle(self, form: Data) -> Value:
        bag = self.bag_of(form)
        size, series = sum(bag.values()), Series(self, form)
        items: list[Value] = []
        if form["joined"] and size > 0:
            items = [series.add(self.take, form, bag, letter) for letter in self.word()]
        while not form["joined"] and len(items) < size and not self.at_end_of_line():
            items.append(series.add(self.take, form, bag, self.word()))
        return self.fail("lacks a value") if any(bag.values()) else tuple(items)

    def letters(self, form: Data, text: str) -> Value:
        low, high = self.size(form["size"])
        if not low <= len(text) <= high:
            self.fail(f"has {len(text)} characters")
        self.narrow(form, len(text), low, high)
        element = form["element"]
        if form["balanced"] and not is_balanced(text, list(map(self.evaluate, element["options"]))):
            self.fail("is not balanced")
        for letter in set(text):
            self.scalar(element, letter)
        series = Series(self, form)
        for letter in text if form["where"]["clauses"] else "":
            series.add(str, letter)
        return self.in_order(form, list(text))

    def single(self, form: Data, may_be_empty: bool = False) -> Value:
        if form["kind"] == "shuffle":
            return self.shuffle(form)
        if form["kind"] != "string":
            return (self.token if form["kind"] == "token" else self.scalar)(form, self.word())
        low, high = self.size(form["size"])
        empty = high == 0 or (may_be_empty and low == 0 and self.at_end_of_line())
        return self.letters(form, "" if empty else self.word())

    def sequence(self, form: Data, words_after: int) -> Value:
        low, high = self.size(form["size"])
        if words_after:
            high = min(high, len(WORD.findall(self.peek_line(words_after))))
        items: list[Value] = []
        series = Series(self, form)
        while len(items) < high and not self.at_end_of_line():
            items.append(series.add(self.single, form["element"]))
        if len(items) < low:
            self.fail(f"has only {len(items)} values")
        return self.in_order(form, items)

    def in_order(self, form: Data, items: "list[Value]") -> Value:
        keys = [key_of(item) for item in items] if form["sorted"] or form["distinct"] else []
        if form["sorted"] and keys != sorted(keys):
            self.fail("is not sorted")
        if form["distinct"] and len(set(keys)) < len(keys):
            self.fail("is not distinct")
        if like := form["like"]:
            source, copy = (list(map(key_of, each)) for each in (self.evaluate(like["source"]), items))
            if not is_alike(source, copy, self.evaluate(like["changes"]), like["shuffled"]):
                self.fail("differs too much from what it is a copy of")
        return tuple(items)

    def grid(self, form: Data) -> Value:
        element = form["element"]
        bag = self.bag_of(element) if element["kind"] == "shuffle" else None
        width = self.size(form["columns"])
        rows: list[Value] = []

        def cell(column: int, letter: str = "") -> Value:
            own = form["diagonal"] if form["diagonal"] and column == len(rows) else element
            if bag is not None:
                return self.take(element, bag, letter or self.word())
            return self.scalar(own, letter) if letter else self.single(own)

        def read_row() -> None:
            low, high = (len(rows[0]), len(rows[0])) if rows else width
            letters = self.word() if form["joined"] and not self.at_end_of_line() else ""
            cells = [cell(column, letter) for column, letter in enumerate(letters)]
            while not form["joined"] and len(cells) < high and not self.at_end_of_line():
                cells.append(cell(len(cells)))
            if not low <= len(cells) <= high:
                self.fail(f"has a row of {len(cells)} cells")
            self.end_line()
            rows.append(tuple(cells))

        self.repeatedly(self.size(form["rows"]), read_row)
        if form["symmetric"] and rows != list(zip(*rows)):
            self.fail("is not symmetric")
        if form["wall"] is not None and not has_way(form, rows):
            self.fail("has no way between its walls")
        return self.fail("lacks a value") if bag and any(bag.values()) else tuple(rows)

    def graph(self, form: Data) -> Value:
        low, high = self.size(form["vertices"])
        if form["edges"] is None and high == 0:
            self.fail("needs a vertex")
        edges: list[Value] = []

        def read_edge() -> None:
            edge = [parse_number(self.word()), parse_number(self.word())]
            if any(label is None or not 0 <= label - form["base"] < high for label in edge):
                self.fail("has a vertex out of range")
            edge += [self.scalar(weight, self.word()) for weight in form["weights"]]
            self.end_line()
            edges.append(tuple(edge))

        size = self.size(form["edges"]) if form["edges"] else (max(0, low - 1), high - 1)
        self.repeatedly(size, read_edge)
        order = max([low] + [max(edge[:2]) - form["base"] + 1 for edge in edges])
        start, goal = (form[end] and self.evaluate(form[end]) for end in ("from", "to"))
        flaw = graph_flaw(form, order, [edge[:2] for edge in edges], start, goal)
        return self.fail(flaw) if flaw else Edges(edges).connect(form["directed"])

    def field(self, item: Data) -> None:
        self.name, form = item["name"], item["type"]
        readers = {"grid": self.grid, "graph": self.graph}
        if form["kind"] == "line":
            value = self.letters(form, self.rest_of_line(item["words_after"]))
        elif form["kind"] == "list":
            value = self.sequence(form, item["words_after"])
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
        series, layout = Series(self, item), item["layout"]
        figures: list[Value] = []

        def read_round() -> None:
            series.begin()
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
            series.accept()
            if layout:
                figures.append(tuple(map(self.evaluate, layout["numbers"])))

        if item["count"]:
            self.repeatedly(self.size(item["count"]), read_round)
        while not item["count"] and self.peek_line() != item["until"] and self.at < len(self.text):
            read_round()
        if layout and not meets_layout(layout, figures):
            raise Invalid(self.at, f"the lines before this break 'layout: {layout['kind']}'")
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
            elif item["kind"] == "let":
                self.values[item["slot"]] = self.evaluate(item["value"])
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
