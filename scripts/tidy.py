"""Runs clang-tidy on C++ files: tidy.py CLANG_TIDY BUILD_FOLDER FILE...

Most of the time goes into headers, so the files that the build compiles as one unit are also checked as one. They are
pasted together, because the path analyzer and some checks pass over whatever is included.
"""

import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

FLAGS = [
    "-Wno-unknown-warning-option",
    # GCC 12's std::stable_sort calls a function that it has deprecated. The build warns of the project's calls.
    "-Wno-deprecated-declarations",
    # The path analyzer gets a fifteenth of its usual steps for each function, or it would take most of the time.
    *["-Xclang", "-analyzer-config", "-Xclang", "max-nodes=15000"],
]


@dataclass
class Unit:
    path: Path
    sources: list[Path]
    arguments: list[str]

    def paste(self) -> Path:
        """Makes the file to check, beside the build's own so that it gets the same flags."""
        if self.sources == [self.path]:
            return self.path
        pasted = self.path.with_suffix(".cpp")
        pasted.write_bytes(b"".join(source.read_bytes() + b"\n" for source in self.sources))
        return pasted

    def origin(self, line: int) -> str:
        """Where a line of the pasted file came from."""
        for source in self.sources:
            length = source.read_bytes().count(b"\n") + 1
            if line <= length:
                break
            line -= length
        return f"{source}:{line}"

    def check(self, tidy: str) -> tuple[bool, str]:
        path = str(self.paste())
        command = [tidy, "--quiet", *(f"--extra-arg={flag}" for flag in FLAGS), path, *self.arguments]
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        output = re.sub(r"(?m)^\d+ warnings? generated\.\n", "", done.stdout.decode(errors="replace"))
        return done.returncode == 0, re.sub(re.escape(path) + r":(\d+)", lambda at: self.origin(int(at[1])), output)


def units_for(files: set[Path], build: Path) -> list[Unit]:
    units = []
    for entry in json.loads((build / "compile_commands.json").read_text()):
        path = Path(entry["file"]).resolve()
        included = re.findall(r'#include "(.*)"', path.read_text()) if path.parent.name == "Unity" else [path]
        sources = [Path(name).resolve() for name in included]
        if files.intersection(sources):
            units.append(Unit(path, sources, ["-p", str(build)]))
    # The others are solutions and templates, which as classes may rely on what the driver gives them, and the
    # example of the public library, which gets what its own CMake project would give it.
    prelude = build / "prelude.h"
    prelude.write_text("#include <bits/stdc++.h>\nusing namespace std;\n")
    flags = ["-std=c++20", "-include", str(prelude), "-Ijudge/include", '-DPROJECT_FOLDER="."']
    for path in files.difference(*(unit.sources for unit in units)):
        units.append(Unit(path, [path], ["--", *flags]))
    return sorted(units, key=lambda unit: -sum(source.stat().st_size for source in unit.sources))


def main(tidy: str, build: str, *files: str) -> int:
    units = units_for({Path(name).resolve() for name in files}, Path(build))
    all_passed = True
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        for count, (passed, output) in enumerate(pool.map(lambda unit: unit.check(tidy), units), 1):
            print(f"{output}[{count}/{len(units)}] Checked", flush=True)
            all_passed &= passed
    return 0 if all_passed else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
