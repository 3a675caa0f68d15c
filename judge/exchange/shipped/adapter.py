"""Lets a validator, checker or interactor of another protocol serve in an ICPC package.

As an output validator it takes `worth=POINTS` after the usual arguments, and then writes score.txt.
With `multiplier` it writes score_multiplier.txt. With neither, partial credit is a wrong answer.
As an input validator of some subtasks, it takes `group=INDEX`.
"""

import json
import os
import re
import subprocess
import sys
from typing import Any, NoReturn

PROGRAMS: "dict[str, dict[str, Any]]" = json.loads("@data@")
ACCEPTED = 42
REJECTED = 43


def run(job: str, arguments: "list[str]") -> "tuple[int, str]":
    """The program's exit status, and what it wrote to standard error."""
    path = os.path.join(os.path.dirname(os.path.abspath(__file__)), PROGRAMS[job]["file"])
    command = [path] if path.endswith(".bin") else [sys.executable, path]
    command += arguments + PROGRAMS[job]["arguments"]
    # SIGPIPE stays ignored, so that an interactor outlives a solution that quits.
    done = subprocess.run(command, stderr=subprocess.PIPE, restore_signals=False, check=False)
    return done.returncode, done.stderr.decode(errors="replace").strip()


def fail(job: str, status: int, said: str) -> NoReturn:
    sys.exit(f"the {job} gave no verdict, and ended with status {status}: {said}")


def take_number(path: str) -> "float | None":
    if not os.path.exists(path):
        return None
    with open(path, encoding="utf-8") as file:
        number = float(file.read())
    os.remove(path)
    return number


def icpc_credit(job: str, files: "list[str]") -> float:
    status, said = run(job, files)
    if status not in (ACCEPTED, REJECTED):
        fail(job, status, said)
    multiplier = take_number(os.path.join(files[2], "score_multiplier.txt"))
    score = take_number(os.path.join(files[2], "score.txt"))
    if status == REJECTED:
        return 0
    if multiplier is not None:
        return multiplier
    return 1 if score is None else score / float(PROGRAMS[job]["out_of"])


def testlib_credit(job: str, files: "list[str]", output: str) -> float:
    status, said = run(job, [files[0], output, files[1]])
    with open(os.path.join(files[2], "judgemessage.txt"), "a", encoding="utf-8") as message:
        print(said, file=message)
    # Debugging output may come first, so the outcome is the one that goes with the status.
    percent = re.search(rf"partially correct \(({status}|{status - 50})\)", said)
    percent = percent or re.match(r"partially correct \(([\d.]+)\)", said)
    points = re.findall(r"^points (\S+)", said, re.MULTILINE)[-1:] or re.findall(r"points (\S+)", said)
    if percent:
        return float(percent[1]) / 100
    if points and status == 7:
        return float(points[0]) / float(PROGRAMS[job]["out_of"])
    if status not in (0, 1, 2, 4, 8) or "Traceback (most recent call last):" in said:
        fail(job, status, said)
    return 1 if status == 0 else 0


def credit_for(files: "list[str]") -> float:
    output = os.path.join(files[2], "output")
    credit = 1.0
    for job in ("interactor", "checker"):
        if job not in PROGRAMS or credit == 0:
            continue
        follows_interactor = job == "checker" and "interactor" in PROGRAMS
        with open(output, "ab") as file:
            if job == "checker" and not follows_interactor and PROGRAMS[job]["protocol"] == "testlib":
                file.write(sys.stdin.buffer.read())
        if follows_interactor:
            os.dup2(os.open(output, os.O_RDONLY), 0)
        is_icpc = PROGRAMS[job]["protocol"] == "icpc"
        credit = min(credit, icpc_credit(job, files) if is_icpc else testlib_credit(job, files, output))
    os.remove(output)
    return credit


def main() -> int:
    if "validator" in PROGRAMS:
        by_group = PROGRAMS["validator"].get("groups")
        group = next((word for word in sys.argv[1:] if word.startswith("group=")), "")
        if by_group is not None and group not in by_group:
            return ACCEPTED
        status, said = run("validator", by_group[group] if by_group else [])
        print(said, file=sys.stderr)
        valid = ACCEPTED if PROGRAMS["validator"]["protocol"] == "icpc" else 0
        return ACCEPTED if status == valid else REJECTED
    files = sys.argv[1:4]
    worth = [float(word[len("worth=") :]) for word in sys.argv[4:] if word.startswith("worth=")]
    name = "score.txt"
    if "multiplier" in sys.argv[4:]:
        worth, name = [1], "score_multiplier.txt"
    credit = credit_for(files)
    if credit <= 0 or (credit < 1 and not worth):
        return REJECTED
    if worth and not os.path.exists(os.path.join(files[2], "nextpass.in")):
        with open(os.path.join(files[2], name), "w", encoding="utf-8") as score:
            print(credit * worth[-1], file=score)
    return ACCEPTED


sys.exit(main())
