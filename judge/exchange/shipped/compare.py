#!/usr/bin/env python3
"""An output validator that compares by lines of words, or as text but for its line ends."""

import os
import sys

MODE = "@data@"


def lines_of(text: bytes) -> "list[bytes]":
    if text.startswith(b"\xef\xbb\xbf"):
        text = text[3:]
    if MODE == "lines":
        return [b" ".join(line.split()) for line in text.rstrip().split(b"\n")]
    lines = text.replace(b"\r\n", b"\n").split(b"\n")
    return lines if lines[-1] else lines[:-1]


def main() -> int:
    with open(sys.argv[2], "rb") as answer:
        expected = lines_of(answer.read())
    found = lines_of(sys.stdin.buffer.read())
    if found == expected:
        return 42
    pairs = enumerate(zip(expected, found))
    line = next((index for index, (a, b) in pairs if a != b), min(len(expected), len(found)))
    with open(os.path.join(sys.argv[3], "judgemessage.txt"), "w", encoding="utf-8") as message:
        print(f"line {line + 1} differs from the answer", file=message)
    return 43


sys.exit(main())
