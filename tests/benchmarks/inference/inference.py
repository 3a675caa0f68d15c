"""Measures `judge infer` and `judge hack` on other people's problems. See docs/contestant/inference.md.

Run it as: scripts/benchmark inference KIND FOLDER...
"""

import argparse
import itertools
import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
import warnings
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from grammar import Grammar, Invalid, Reader, Writer

# These errors mean that a label uses a notation which grammar.py does not know.
LABEL_ERRORS = (SyntaxError, NameError, LookupError, ValueError, TypeError, ArithmeticError, re.error)
MAX_VALUES_CHECKED = 300


def judge(*words: object) -> Any:
    """Runs the judge with --json, and returns its report, or None if it printed none."""
    result = subprocess.run([options.judge, *map(str, words), "--json"], capture_output=True, check=False)
    report = json.loads(result.stdout) if result.stdout.strip() else None
    return None if isinstance(report, dict) and "error" in report else report


def infer(statement: str, samples: list[str]) -> Any:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "text").write_text(statement)
        (folder / "samples").mkdir()
        for number, sample in enumerate(samples, 1):
            (folder / f"samples/{number}.in").write_text(sample)
            (folder / f"samples/{number}.ans").write_text("0\n")
        started = time.monotonic()
        report = judge("infer", folder / "samples", "--statement", folder / "text")
        times.append(time.monotonic() - started)
        return report


def generated(description: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as name:
        if judge("gen", "--input", description, "--count", 16, "--out", name) is None:
            raise Invalid("nothing was generated")
        for file in sorted(Path(name).glob("*.in")):
            yield file.read_text()


def rate_description(grammar: Grammar, description: str) -> tuple[str, str]:
    largest: dict[str, float] = {}
    try:
        for text in generated(description):
            for name, value in Reader(grammar, text, MAX_VALUES_CHECKED).read().items():
                largest[name] = max(largest.get(name, value), value)
    except Invalid as error:
        return "invalid inputs", str(error)
    short = [name for name, bound in grammar.upper_bounds().items() if 2 * largest.get(name, bound) < bound]
    return ("valid, short of a bound", " ".join(short)) if short else ("valid, reaches the bounds", "")


def drawn_samples(grammar: Grammar, seed: str) -> list[str]:
    chance = random.Random(seed)
    samples: list[str] = []
    for _ in range(30):
        writer = Writer(grammar, chance)
        try:
            writer.run()
        except Invalid:
            continue
        samples.append(writer.text + "\n")
        if len(samples) == 3:
            return samples
    raise Invalid("no sample could be drawn")


def code_contests(folder: Path, part: str) -> Iterator[tuple[str, str]]:
    def rows(path: str) -> list[Any]:
        return [json.loads(line) for line in (folder / "raw-data" / path).read_text().splitlines()]

    public = {row["name"]: row["testcase"] for row in rows("testcase/code-contest/public/test.jsonl")}
    for row in rows(f"grammar/ground-truth/{part}.jsonl")[options.offset :: options.every]:
        try:
            grammar = Grammar(row["grammar"])
            samples = public[row["name"]] if part == "test" else drawn_samples(grammar, row["name"])
            grammar.upper_bounds()
            for sample in samples:
                Reader(grammar, sample, MAX_VALUES_CHECKED).read()
        except (Invalid, *LABEL_ERRORS) as error:
            yield "label unusable", f"{row['name']}: {error!r}"
            continue
        report = infer(row["description"], samples)
        try:
            outcome, why = rate_description(grammar, report["input"]) if report else ("no description", "")
        except LABEL_ERRORS as error:
            outcome, why = "label unusable", repr(error)
        yield outcome, f"{row['name']}: {why}\n  {row['grammar']}\n  {report and report['input']}"


def atcoder(folder: Path) -> Iterator[tuple[str, str]]:
    for problem in sorted(folder.iterdir())[options.offset :: options.every]:
        block = (problem / "format.txt").read_text()
        report = infer(block, [file.read_text() for file in sorted(problem.glob("ex_*.txt"))])
        if not report or not report["has_structure"]:
            outcome = "no structure"
        elif re.search(r"\beof\b|list\(int\(|\bline\(", report["input"]):
            outcome = "reads the samples, with a size that is not stated"
        else:
            outcome = "reads the samples"
        yield outcome, f"{problem.name}\n{block}  {report and report['input']}"


def without_secrets(package: Path, copy: Path) -> None:
    def left_out(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if name in ("secret", "generators") or not Path(folder, name).exists()]

    shutil.copytree(package, copy, ignore=left_out)


def hack(contests: list[Path], verdicts: tuple[str, ...], count: int) -> Iterator[tuple[str, str]]:
    packages = [sorted(file.parent for file in contest.glob("*/problem.yaml")) for contest in contests]
    if options.tuning or options.kept_aside:
        packages = [
            [each for place, each in enumerate(contest, 1) if (place % 3 == 0) == options.kept_aside]
            for contest in packages
        ]
    solutions = [
        solution
        for package in itertools.chain(*packages)
        for verdict in verdicts
        for solution in sorted(package.glob(f"submissions/{verdict}/*"))
        if solution.suffix in (".c", ".cc", ".cpp", ".py", ".java")
    ]
    random.Random(1).shuffle(solutions)
    with tempfile.TemporaryDirectory() as name:
        for solution in solutions[: None if options.kept_aside else count][options.offset :: options.every]:
            package = solution.parents[2]
            copy = Path(name) / package.name
            if not copy.exists():
                without_secrets(package, copy)
            copied = copy / solution.relative_to(package)
            report = judge("hack", copy, copied, "--for", options.time, "--seed", 1)
            found = report and report["counterexample"]
            outcome = "exposed" if found else "not exposed"
            if not report or report["verdict"] in ("JE", "CE"):
                outcome = "could not search"
            details = report and [report[key] for key in ("verdict", "cases", "message", "notes", "inferred")]
            yield outcome, f"{solution}: {details}\n  {found and found['input'][:200]!r}"


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("judge")
parser.add_argument("kind", choices=["codecontests", "atcoder", "wrong", "accepted"])
parser.add_argument("folders", nargs="+", type=Path)
parser.add_argument("--tuning", action="store_true", help="use only the cases that are meant for tuning")
parser.add_argument("--kept-aside", action="store_true", help="hack all the solutions that are not meant for tuning")
parser.add_argument("--every", type=int, default=1, help="take only one case in this many")
parser.add_argument("--offset", type=int, default=0, help="start with this case")
parser.add_argument("--time", default="20s", help="the time for each hack")
parser.add_argument("--verbose", action="store_true", help="print each case")
options = parser.parse_args()
sys.set_int_max_str_digits(0)
warnings.simplefilter("ignore", FutureWarning)
times: list[float] = []
cases = {
    "codecontests": code_contests(options.folders[0], "train" if options.tuning else "test"),
    "atcoder": atcoder(options.folders[0]),
    "wrong": hack(options.folders, ("wrong_answer", "time_limit_exceeded", "run_time_error"), 100),
    "accepted": hack(options.folders, ("accepted",), 60),
}[options.kind]
counts: Counter[str] = Counter()
for outcome, details in cases:
    counts[outcome] += 1
    if options.verbose:
        print(f"[{outcome}] {details}", flush=True)
for outcome, number in counts.most_common():
    print(f"{number:5} {100 * number / counts.total():5.1f}%  {outcome}")
if times:
    times.sort()
    print(f"Inference took {times[len(times) // 2]:.3f} s in the median, and at most {times[-1]:.2f} s.")
