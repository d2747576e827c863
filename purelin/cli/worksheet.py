"""Print the blank worksheet of a problem. Warnings for its author go to standard error.

examples:
  purelin worksheet homework.toml > homework.md
  purelin worksheet homework.toml --format latex > homework.tex
"""

import sys
from argparse import ArgumentParser, Namespace

from purelin.checking.warnings import warnings_for
from purelin.checking.worksheet import worksheet
from purelin.problem.files import load_problem


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help="a problem file (.toml)")
    parser.add_argument("--format", default="markdown", choices=("markdown", "text", "latex"))


def run(arguments: Namespace) -> int:
    problem = load_problem(arguments.problem)
    print(worksheet(problem, arguments.format))
    for warning in warnings_for(problem):
        print(f"purelin: warning: {warning.message}", file=sys.stderr)
    return 0
