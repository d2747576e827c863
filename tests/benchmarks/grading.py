"""How long a class takes to grade, and how much memory the grader needs. For Linux and macOS.

    python tests/benchmarks/grading.py [--python PATH]

The class repeats the made-up one in worked_examples/class, without its endless loop, whose cost
is the time limit. Every file is made different, so that nothing could be gained by caching.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from itertools import cycle
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "worked_examples" / "class"
CLASS, LARGE_CLASS, TARGET = 300, 3000, 3
# Runs the command, then prints the peak memory of its own process and of its largest descendant.
MEASURED = """
import resource, sys
from purelin.cli import main
assert main(sys.argv[1:]) == 0
unit = 1e6 if sys.platform == "darwin" else 1e3
whose = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
print(*(round(resource.getrusage(who).ru_maxrss / unit) for who in whose))
"""


def write_download(path, size):
    students = [s for s in sorted((EXAMPLE / "submissions").iterdir()) if s.name != "endless"]
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for n, student in zip(range(size), cycle(students)):
            for k, file in enumerate(sorted(student.glob("*.*"))):
                spaces = f"{n:b}".replace("0", " ").replace("1", "\n").encode()
                name = f"student{n}_{n}_{10 * n + k}_{file.name}"
                archive.writestr(name, file.read_bytes() + spaces)


def grade(folder, size, python):
    """Seconds, and megabytes in the grader and in its largest worker."""
    write_download(download := folder / f"{size}.zip", size)
    arguments = ["grade", EXAMPLE / "assignment.toml", download, "--out", folder / str(size)]
    began = time.perf_counter()
    printed = subprocess.check_output(
        [sys.executable, "-c", MEASURED, *arguments, "--python", python], cwd=ROOT
    )
    return time.perf_counter() - began, *map(int, printed.split()[-2:])


def bare_interpreters(python):
    began = time.perf_counter()
    for _ in range(CLASS):
        subprocess.run([python, "-c", "pass"], check=True)
    return time.perf_counter() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable)
    parser.add_argument("--time-only", action="store_true", help="leave out the large class")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        bare = bare_interpreters(arguments.python)
        print(f"{CLASS} bare interpreters in turn: {bare:.1f} s; {os.cpu_count()} cores")
        for size in [CLASS] if arguments.time_only else [CLASS, LARGE_CLASS]:
            seconds, own, worker = grade(Path(folder), size, arguments.python)
            ratio = seconds / (bare * size / CLASS)
            print(
                f"{size} submissions: {seconds:.1f} s, {ratio:.2f}× bare (target {TARGET}×); "
                f"peak memory {own} MB, and {worker} MB in a worker"
            )


if __name__ == "__main__":
    main()
