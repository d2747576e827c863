"""Check a hand calculation: find the first wrong step, and say what went wrong.

examples:
  purelin check homework.toml my_work.md
  purelin check homework.toml my_work.md --hint
  echo "w2 = 49.79" | purelin check calories.toml -

WORK holds lines such as `w1 = 1 + 1*(1 - .3)*.5 = 1.35`, tables, or both, among prose.
Exit status: 0 correct, 1 a mistake or a missing answer, 2 bad input.
"""

from argparse import ArgumentParser, Namespace

from purelin.checking import check_work
from purelin.problem.files import load_problem, read_text


def describe(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help="a problem file (.toml)")
    parser.add_argument("work", metavar="WORK", help="a text file, or - for standard input")
    parser.add_argument("--hint", action="store_true", help="point to the mistake; give no values")
    parser.add_argument("--format", default="text", metavar="F", help="text, markdown or latex")
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def run(arguments: Namespace) -> int:
    report = check_work(load_problem(arguments.problem), read_text(arguments.work))
    if arguments.json:
        from purelin.render.as_json import dumps

        print(dumps(report.as_dict(arguments.hint)))
    else:
        print(report.text(arguments.format, arguments.hint))
    return 0 if report.correct else 1
