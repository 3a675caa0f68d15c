"""Calls a class-and-method solution.

Arguments come on standard input and the result goes to descriptor 3: a number as a line, a string as its
length in bytes and then the bytes, an array as its size and its items.
"""

import __future__

import ast
import operator
import os
import sys

CLASS = "@class@"
METHOD = "@method@"
PARAMETERS = "@parameters@"
RETURNS = "@returns@"
SOURCE = os.path.join(os.path.dirname(__file__), "@source@")


def read(kind: str) -> object:
    line = sys.stdin.buffer.readline()
    if kind.endswith("Array"):
        return tuple(read(kind[: -len("Array")]) for _ in range(int(line)))
    if kind in ("Char", "String"):
        return sys.stdin.buffer.read(int(line)).decode(errors="surrogateescape")
    return float(line) if kind == "Double" else int(line)


def encode(kind: str, value: object) -> bytes:
    if kind.endswith("Array") and hasattr(value, "__iter__"):
        items = [encode(kind[: -len("Array")], item) for item in value]
        return b"%d\n" % len(items) + b"".join(items)
    if kind in ("Char", "String") and isinstance(value, str):
        text = value.encode(errors="surrogateescape")
        return b"%d\n" % len(text) + text
    if kind == "Double" and hasattr(value, "__float__"):
        return b"%r\n" % float(value)
    if kind in ("Int", "Long") and hasattr(value, "__index__"):
        return b"%d\n" % operator.index(value)
    if kind in ("Int", "Long") and isinstance(value, float) and value.is_integer():
        return b"%d\n" % value
    wanted = kind.replace("Array", "[]").lower()
    raise TypeError(f"{METHOD} must return {wanted}, not {type(value).__name__}")


def drives(node: ast.AST, drivers: "set[str]") -> bool:
    """Whether the code reads input, calls the class, or uses a function that does."""
    for part in ast.walk(node):
        called = part.func if isinstance(part, ast.Call) else None
        if isinstance(called, ast.Name) and called.id in (CLASS, "input", "open"):
            return True
        if isinstance(part, ast.Attribute) and part.attr in ("stdin", "main", METHOD):
            return True
        if isinstance(part, ast.Name) and part.id in drivers:
            return True
    return False


def load() -> "dict[str, object]":
    """Runs the solution's top level, without the parts that are its own main or tests."""
    module = sys.modules["solution"] = type(sys)("solution")
    module.__file__ = SOURCE
    with open(SOURCE, "rb") as source:
        tree = ast.parse(source.read(), SOURCE)
    drivers = {"stdin"}
    flags = 0
    for statement in tree.body:
        defines = isinstance(statement, (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom))
        if drives(statement, drivers):
            if isinstance(statement, ast.FunctionDef):
                drivers.add(statement.name)
            if not defines:
                continue
        code = compile(ast.Module([statement], []), SOURCE, "exec", flags)
        flags |= code.co_flags & __future__.annotations.compiler_flag
        try:
            exec(code, module.__dict__)  # noqa: S102
        except (Exception, SystemExit) as error:
            # What follows code that was left out may well fail for the lack of it.
            if defines or isinstance(error, MemoryError):
                raise
            print(f"ignored {type(error).__name__} at line {statement.lineno}: {error}", file=sys.stderr)
    return module.__dict__


def main() -> None:
    arguments = [read(kind) for kind in PARAMETERS.split()]
    solution = load()[CLASS]
    assert callable(solution)
    value = getattr(solution(), METHOD)(*arguments)
    with open(3, "wb") as result:
        result.write(encode(RETURNS, value))
    if not sys.stdout.closed:
        sys.stdout.flush()
    os._exit(0)


main()
