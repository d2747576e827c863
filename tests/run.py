"""Make an environment in .venv, then run ruff, mypy --strict and pytest in it."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STEPS = [
    ["pip", "install", "--quiet", "--disable-pip-version-check", "--editable", ".[test]"],
    ["ruff", "check", "."],
    ["ruff", "format", "--check", "purelin", "tests", "worked_examples"],
    ["mypy", "--strict", "purelin"],
    ["pytest", "-q", *sys.argv[1:]],
]

if __name__ == "__main__":
    if not PYTHON.exists():
        venv.create(ROOT / ".venv", with_pip=True)
    for step in STEPS:
        print("$", *step, flush=True)
        if status := subprocess.call([PYTHON, "-m", *step], cwd=ROOT):
            sys.exit(status)
