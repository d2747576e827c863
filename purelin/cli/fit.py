"""Fit a model to a data table (- for standard input) or a problem file (.toml).

examples:
  purelin fit wine.csv
  purelin fit cars.csv --target mpg --features weight,year --drop-missing
  purelin fit rows.csv --method delta-rule --rate .2 --epochs 1 --predict -.3,0 --steps
  purelin fit doses.csv --method logit --target cured --trials total --round 2
  purelin fit curve.csv --degree 5 --method ridge --penalty 0.1 --plot curve.svg
"""

import gc
import os
import sys
from argparse import ArgumentParser, Namespace
from typing import Any

from purelin.cli.progress import progress_bar
from purelin.errors import PurelinError
from purelin.problem.definition import Problem
from purelin.problem.files import problem_keys, problems_from
from purelin.problem.methods import METHODS
from purelin.problem.solving import Solution
from purelin.render.summary import report

_LISTS = ("target", "features", "update")  # given twice, they add up
# flag, then what it takes ("" for a switch), then its help
_OPTIONS = {
    "data": [
        ("target", "C", "column to predict, by name or number (default: last); C,C fits each"),
        ("features", "C,C", "input columns (default: all the others)"),
        ("trials", "C", "the target counts successes out of this column"),
        ("drop-missing", "", "leave out rows with a missing value in a used column"),
        ("header", "LINE", "the header's line, or 0 for none (default: worked out)"),
        ("decimal-mark", "M", "point or comma, where 1,234 could be either"),
    ],
    "model": [
        ("method", "M", ", ".join(name for name, method in METHODS.items() if method.run)),
        ("no-bias", "", "no w0"),
        ("degree", "N", "add the powers of each input, up to N"),
        ("quadric", "", "add the squares and products of the inputs"),
        ("standardize", "", "work on inputs of mean 0 and sd 1; report in the data's units"),
        ("penalty", "L", "λ in Cost = Loss + λ·L_p(w), for ridge and lasso"),
        ("free-bias", "", "leave w0 out of L_p"),
    ],
    "iteration": [
        ("rate", "R", "learning rate (default: one that is safe for the data)"),
        ("epochs", "N", "0 evaluates the start (default: until it converges, up to a cap)"),
        ("start", "W,W", "starting weights, bias first; one number for all; or random"),
        ("seed", "N", "for --start random (default 0)"),
        ("update", "W,W", "gradient descent changes only these weights, such as w2"),
        ("gradient", "G", "sum (default) or mean"),
        ("shrink", "T", "gradient descent's rate after t epochs is rate·T/(T + t)"),
        ("threshold", "T", "the perceptron fires on net > 0 (gt, default) or net ≥ 0 (ge)"),
    ],
    "output": [
        ("predict", "X,X", "predict for these inputs; may be repeated"),
        ("arithmetic", "A", "exact or float (default: exact wherever that is practical)"),
        ("round", "[NAME=]N", "work by hand: round all values, or the named one, to N decimals"),
        ("steps", "", "show the working"),
        ("format", "F", "text (default), markdown or latex"),
        ("digits", "N", "significant digits to print (default 6)"),
        ("json", "", "print one JSON object"),
        ("plot", "OUT.svg", "draw the fit"),
        ("plot-kind", "K,K", "fit, predicted, boundary, loss, surface (default: one that suits)"),
    ],
}


def describe(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s FILE [options]"
    parser.add_argument("file", metavar="FILE", help="options override those in a problem file")
    for title, options in _OPTIONS.items():
        group = parser.add_argument_group(title)
        for flag, takes, does in options:
            if takes:
                action = "append" if flag in ("predict", "round", *_LISTS) else "store"
                group.add_argument(f"--{flag}", action=action, metavar=takes, help=does)
            else:
                group.add_argument(f"--{flag}", action="store_true", default=None, help=does)


def run(arguments: Namespace) -> int:
    overrides = vars(arguments)
    file = overrides.pop("file")
    overrides |= {flag: ",".join(overrides[flag]) for flag in _LISTS if overrides[flag]}
    gc.disable()  # a large table is a million objects and no cycles
    try:
        problems = problems_from(problem_keys(file), overrides)
    finally:
        gc.enable()
    picture_path = _picture_path(problems[0], file, overrides)
    with progress_bar() as progress:
        solutions = [Solution(problem, progress) for problem in problems]
    options = problems[0].options
    if options.json:
        from purelin.render.as_json import solutions_json

        print(solutions_json(solutions))
        for solution in solutions:  # a script may never look at "notes"
            for note in [solution.status] * (solution.converged is False) + solution.notes:
                print(f"purelin: note: {note}", file=sys.stderr)
    else:
        print(report(solutions, options.format, options.steps))
    if picture_path:  # last, so that a picture that fails costs nobody the answer
        _draw(solutions, picture_path)
    return 0


def _picture_path(problem: Problem, file: str, flags: dict[str, Any]) -> str | None:
    """Where to draw, if anywhere. Slips in the request are caught here, before a long run."""
    options = problem.options
    if options.plot is None:
        if flags["plot_kind"] is not None:
            raise PurelinError("--plot-kind needs a file to draw in: add --plot fit.svg")
        return None
    if problem.method.exercise:
        raise PurelinError(f"{options.method} has no data, so there is no fit to draw")
    from purelin.render.plots.kinds import read_kinds
    from purelin.render.plots.picture import svg_path

    read_kinds(options.plot_kind)
    svg_path(options.plot)
    # A problem file's paths start from its own folder.
    return options.plot if flags["plot"] else os.path.join(os.path.dirname(file), options.plot)


def _draw(solutions: list[Solution], path: str) -> None:
    from purelin.render.plots.kinds import panels

    first, *others = (panels([solution]) for solution in solutions)
    sum(others, first).save(path)
