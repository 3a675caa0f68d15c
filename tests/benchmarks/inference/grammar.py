"""Reads and writes inputs by the labelled grammars of the CodeContests corpus.

A grammar has productions such as `<T_i>-><T_i-1> <s> a_i`, and constraints such as `1<=a_i<=n`. In a
production, `[n]` is a number that later counts something, `<s>` is a space and `<n>` is a newline.
"""

import itertools
import random
import re
from collections.abc import Callable
from typing import Any

NAME = r"[A-Za-z][A-Za-z0-9']*(?:_\w+)?"
PATTERN = re.compile(r"(\[.+\])(?:\{(.+)\})?$")
NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
WORD = re.compile(r"\S+")


class Invalid(Exception):
    """The input does not fit the grammar."""


class Enough(Exception):
    """As many values as were asked for have been read."""


def names_in(text: str) -> list[str]:
    return [name for name in re.findall(NAME, text) if name not in ("min", "max", "abs")]


def value_of(text: str, values: dict[str, Any]) -> Any:
    code = re.sub(r"(\d)([A-Za-z(])", r"\1*\2", text).replace("^", "**").replace("'", "_")
    if not re.fullmatch(r"[\w\s+\-*/%(),.<>=!]*", code) or "__" in code or re.search(r"[A-Za-z)]\.", code):
        raise SyntaxError(text)
    return eval(code, {"__builtins__": {}, "min": min, "max": max, "abs": abs}, values)


def comparisons(constraint: str) -> list[tuple[str, str, str]]:
    """Splits a chain such as 1<=a,b<=n into comparisons of two terms."""
    parts = re.split(r"(<=|>=|!=|==|<|>|=)", re.sub(r"\|([^|]+)\|", r"abs(\1)", constraint.replace(" ", "")))
    found = []
    for left, op, right in zip(parts[::2], parts[1::2], parts[2::2]):
        sides = [re.split(r",(?![^(]*\))", side) for side in (left, right)]
        for a, b in itertools.product(*sides):
            if b in (a + "+1", a[:-1] + "i+1") and a.endswith("_i"):
                a, b = a[:-2] + "_previous", a
            found.append((a, "==" if op == "=" else op, b))
    return found


class Grammar:
    def __init__(self, label: dict[str, list[str]]) -> None:
        self.rules: dict[tuple[str, str], list[list[str]]] = {}
        for production in label["productions"]:
            head, body = production.split("->", 1)
            name, _, index = head.strip()[1:-1].partition("_")
            key = (name, index if index.isdigit() or not index else "i")
            self.rules.setdefault(key, []).extend(each.split() for each in re.split(r"\|(?![^\[]*\])", body))
        self.constraints = [each for text in label["constraints"] for each in comparisons(text)]

    def upper_bounds(self) -> dict[str, float]:
        """Returns the constant upper bound of each name and pattern that has one."""
        bounds: dict[str, float] = {}
        for left, op, right in self.constraints:
            if op in ("<", "<=") and re.fullmatch(NAME, left) and not names_in(right):
                bounds[left] = min(bounds.get(left, float("inf")), value_of(right, {}) - (op == "<"))
        for symbol in {s for bodies in self.rules.values() for body in bodies for s in body}:
            match = PATTERN.match(symbol)
            if match and match[2] and not names_in(match[2]):
                bounds[symbol] = value_of(match[2].split(",")[-1], {})
        return bounds


class Derivation:
    """Expands a grammar from left to right. A subclass reads or writes the terminals."""

    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.values: dict[str, Any] = {}
        self.order: list[str] = []
        self.items: dict[int, dict[str, Any]] = {}
        self.seen: dict[str, set[Any]] = {}

    def choose(self, bodies: list[list[str]]) -> list[str]:
        raise NotImplementedError

    def literal(self, text: str) -> None:
        raise NotImplementedError

    def string(self, symbol: str, characters: str, shortest: int, longest: int) -> None:
        raise NotImplementedError

    def number(self, name: str, is_counter: bool, is_allowed: Callable[[Any], bool]) -> Any:
        raise NotImplementedError

    def run(self) -> None:
        stack = [("<S>", 0)]
        for _ in range(100_000):
            if not stack:
                return
            symbol, index = stack.pop()
            match = PATTERN.match(symbol)
            if symbol in ("<s>", "<n>"):
                self.literal(" " if symbol == "<s>" else "\n")
            elif symbol[0] == "<" and len(symbol) > 2:
                name, _, subscript = symbol[1:-1].partition("_")
                index = int(value_of(subscript, self.values | {"i": index})) if subscript else index
                stack += self.expansion(name, subscript, index)
            elif match and (match[2] or not re.fullmatch(NAME, symbol[1:-1])):
                lengths = [int(value_of(each, self.values)) for each in (match[2] or "1").split(",")]
                self.string(symbol, match[1], lengths[0], lengths[-1])
            elif re.fullmatch(NAME, symbol.strip("[]")) and self.is_variable(symbol):
                self.variable(symbol.strip("[]"), index, symbol[0] == "[")
            elif symbol != "ε":
                self.literal(symbol)
        raise ValueError("the grammar does not end")

    def is_variable(self, symbol: str) -> bool:
        is_constrained = any(symbol in names_in(" ".join(each)) for each in self.grammar.constraints)
        return symbol[0] == "[" or "_" in symbol or is_constrained

    def expansion(self, name: str, subscript: str, index: int) -> list[tuple[str, int]]:
        rules = self.grammar.rules
        if subscript and index <= 0 and (name, str(index)) not in rules:
            return []
        body = self.choose(rules.get((name, str(index) if subscript else "")) or rules[name, "i"])
        if body[:1] != [f"<{name}_i-1>"] or len(rules[name, "i"]) > 1:
            return [(symbol, index) for symbol in reversed(body)]
        # A long list is unrolled only as far as it can be read.
        first = max(int(key[1]) for key in rules if key[0] == name and key[1].isdigit())
        steps = range(min(index, first + 400), first, -1)
        return [(symbol, i) for i in steps for symbol in reversed(body[1:])] + [(f"<{name}_i>", first)]

    def variable(self, symbol: str, index: int, is_counter: bool) -> None:
        base, _, subscript = symbol.partition("_")
        name = base + "_i" if subscript else base
        if name not in self.order:
            self.order.append(name)
        if subscript:
            # A constraint such as a_i<=b_i pairs the items that have the same index.
            self.values |= self.items.get(index, {}) | {name: self.values.get(name)}
            self.values[base + "_previous"] = self.values.get(name) if index > 1 else None
        if index <= 1:
            self.seen[name] = set()

        def is_allowed(value: Any) -> bool:
            self.values |= {name: value, symbol: value, "i": index}
            return all(self.holds(each, name, symbol) for each in self.grammar.constraints)

        value = self.number(name, is_counter, is_allowed)
        self.seen.setdefault(name, set()).add(value)
        if subscript:
            self.items.setdefault(index, {})[name] = value

    def holds(self, constraint: tuple[str, str, str], name: str, symbol: str) -> bool:
        left, op, right = constraint
        if op == "!=" and left == name and right == name[:-1] + "j":
            return self.values[name] not in self.seen.get(name, set())
        names = names_in(left + " " + right)
        # A constraint is checked when the last of its names is read.
        is_known = all(self.values.get(each) is not None for each in names)
        is_due = is_known and (name in names or symbol in names)
        if not is_due or any(each in self.order[self.order.index(name) + 1 :] for each in names):
            return True
        return bool(value_of(left + op + right, self.values))


class Reader(Derivation):
    """Checks the first values of an input, and notes the largest value of each name."""

    def __init__(self, grammar: Grammar, text: str, max_values: int) -> None:
        super().__init__(grammar)
        self.text = text.strip()
        self.at = 0
        self.values_left = max_values
        self.largest: dict[str, float] = {}

    def read(self) -> dict[str, float]:
        try:
            self.run()
        except Enough:
            return self.largest
        if self.text[self.at :].strip():
            raise Invalid("extra text")
        return self.largest

    def note(self, name: str, size: float) -> None:
        self.largest[name] = max(self.largest.get(name, size), size)
        self.values_left -= 1
        if self.values_left == 0:
            raise Enough

    def choose(self, bodies: list[list[str]]) -> list[str]:
        rest = self.text[self.at : self.at + 50]
        literal = [body for body in bodies if body and rest.startswith(body[0])]
        open_ended = [body for body in bodies if body and (body[0][0] in "<[" or self.is_variable(body[0]))]
        return max(literal, key=lambda body: len(body[0])) if literal else (open_ended or bodies)[0]

    def literal(self, text: str) -> None:
        if text.isspace():
            while self.text[self.at : self.at + 1].isspace():
                self.at += 1
        elif self.text.startswith(text, self.at):
            self.at += len(text)
        else:
            raise Invalid(f"expected {text}")

    def string(self, symbol: str, characters: str, shortest: int, longest: int) -> None:
        match = re.compile(f"{characters}{{{shortest},{longest}}}").match(self.text, self.at)
        if not match:
            raise Invalid(f"expected {symbol}")
        self.at = match.end()
        self.note(symbol, len(match[0]))

    def number(self, name: str, is_counter: bool, is_allowed: Callable[[Any], bool]) -> Any:
        match = NUMBER.match(self.text, self.at)
        if not match:
            raise Invalid(f"expected {name}")
        self.at = match.end()
        value = float(match[0]) if "." in match[0] else int(match[0])
        if not is_allowed(value):
            raise Invalid(f"{name} = {match[0][:30]}")
        self.note(name, value)
        return value


class Writer(Derivation):
    """Draws a small input, like a sample of a statement."""

    def __init__(self, grammar: Grammar, chance: random.Random) -> None:
        super().__init__(grammar)
        self.chance = chance
        self.text = ""

    def choose(self, bodies: list[list[str]]) -> list[str]:
        return self.chance.choice(bodies)

    def literal(self, text: str) -> None:
        self.text += text
        if len(self.text) > 3000:
            raise Invalid("too long for a sample")

    def string(self, symbol: str, characters: str, shortest: int, longest: int) -> None:
        allowed = [chr(code) for code in range(32, 127) if re.match(characters, chr(code))]
        length = self.chance.randint(shortest, min(longest, shortest + 9))
        self.literal("".join(self.chance.choices(allowed, k=min(length, 4000))))

    def number(self, name: str, is_counter: bool, is_allowed: Callable[[Any], bool]) -> Any:
        for attempt in range(300):
            reach = 6 if is_counter else 12
            reach *= 10 ** (attempt // 50)
            value = self.chance.randint(-reach if attempt % 4 == 3 else 1, reach)
            if is_allowed(value):
                self.literal(str(value))
                return value
        raise Invalid(f"no value for {name}")
