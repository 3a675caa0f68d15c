# Its arguments are two FIFOs for each process: from it, and to it. It prints a score from 0 to 1, and a message
# on standard error.
import sys


def ask(process: int, line: str) -> str:
    with open(sys.argv[2 + 2 * process], "w", encoding="ascii") as to_it:
        print(line, file=to_it)
    with open(sys.argv[1 + 2 * process], encoding="ascii", errors="replace") as from_it:
        return from_it.readline(100).strip()


def fault(number: str) -> str:
    word = ask(0, number)
    if not 1 <= len(word) <= 30 or word.strip("ab"):
        return "expected a word of 1 to 30 letters, a or b"
    decoded = ask(1, word)
    return "" if decoded == number else f"{number} became {word}, and that {decoded!a}"


message = fault(input().strip())
print(0 if message else 1)
print(message, file=sys.stderr)
