"""Calls a class-and-method solution.

Arguments come on standard input and the result goes to descriptor 3: a number as a line, a string as its
length in bytes and then the bytes, an array as its size and its items.
"""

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


def main() -> None:
    arguments = [read(kind) for kind in PARAMETERS.split()]
    module = sys.modules["solution"] = type(sys)("solution")
    module.__file__ = SOURCE
    with open(SOURCE, "rb") as source:
        code = compile(source.read(), SOURCE, "exec")
    try:
        exec(code, module.__dict__)  # noqa: S102
    except (Exception, SystemExit) as error:
        # Code after the class is the solution's own main or tests, and need not work here.
        if not hasattr(module, CLASS):
            raise
        print(f"ignored, from outside the class: {error!r}", file=sys.stderr)
    value = getattr(getattr(module, CLASS)(), METHOD)(*arguments)
    with open(3, "wb") as result:
        result.write(encode(RETURNS, value))
    if not sys.stdout.closed:
        sys.stdout.flush()
    os._exit(0)


main()
