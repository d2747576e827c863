"""Notes on an answer that rounding, floats or the data have made less than it seems."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

from purelin.errors import PurelinError, counted
from purelin.gauss_jordan import amplification
from purelin.problem.arithmetic import MAX_EXACT_WEIGHTS
from purelin.problem.working import work
from purelin.sheet import PLAIN
from purelin.sheet.column import Column
from purelin.sheet.display import show

if TYPE_CHECKING:
    from purelin.problem.solving import Solution


def on_rounding(rounded: Solution, unrounded: Solution) -> Iterator[str]:
    problem, true = rounded.problem, unrounded.outcome
    moved = (true.weights, true.result) != (rounded.outcome.weights, rounded.outcome.result)
    if moved and "inverse" in unrounded.watching.matrices:
        yield (
            "Rounding inside an inversion can wreck it: small entries of the inverse "
            "lose their digits, and are then multiplied by large ones."
        )
    if not problem.method.exercise:
        named = [*zip(problem.labels, unrounded.weights)]
        named += [("prediction", value) for value in true.predictions]
        yield f"Without rounding: {', '.join(f'{name} {show(value)}' for name, value in named)}."


def on_digits(solution: Solution) -> Iterator[str]:
    """A direct solution misleads only through floats, or columns dependent but for noise."""
    problem, kept, floats = solution.problem, solution.watching.matrices, solution.numbers.floats
    if floats and not problem.options.round and len(problem.terms) <= MAX_EXACT_WEIGHTS:
        error = _float_error(solution)
        if error > 0.1:
            raise PurelinError(
                "floats have lost every digit of this answer. Use --arithmetic exact"
            )
        if error > 1e-7:
            yield (
                f"Floats kept only about {counted(int(-math.log10(error)), 'digit')} of these "
                "weights right; --arithmetic exact keeps them all."
            )
    elif problem.method.least_squares and "inverse" in kept:
        most = 1e10 if floats else 1e26  # the digits of a float, or of data that once was one
        if amplification(kept["XtX"].rows, kept["inverse"].rows) > most:
            yield (
                "The columns are very nearly dependent, so these weights hang on the last "
                "digits of the data. Leave out a column that is computed from others."
            )


def _float_error(solution: Solution) -> float:
    """Against the exact weights, as a share of the largest term w·x."""
    true = work(solution.problem, PLAIN).weights
    sizes = [Column.of(x).largest for x in solution.problem.X.columns]
    scale = max(abs(w) * size for w, size in zip(true, sizes)) or 1
    errors = zip(solution.outcome.weights, true, sizes)
    return max(float(abs(ours - w) * size / scale) for ours, w, size in errors)
