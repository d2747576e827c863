"""What a problem's author should know before setting it."""

import math
from typing import NamedTuple

from purelin.checking.attempt import Attempt, answers
from purelin.checking.catalogue import mistakes_for
from purelin.checking.costs import Reading
from purelin.checking.judging import widest
from purelin.checking.limits import checkable
from purelin.checking.reader.entries import Entry, Meaning, Written
from purelin.checking.rounding import as_float
from purelin.checking.routes import rounding, routes_for
from purelin.checking.variants import Variant, Varied, key
from purelin.errors import counted
from purelin.problem.definition import Problem
from purelin.render.names import label
from purelin.sheet.display import show
from purelin.sheet.number import as_fraction, round_by_hand
from purelin.sheet.recording import Cell


class ProblemWarning(NamedTuple):
    kind: str  # "sensitive" to rounding, or "ambiguous" about a mistake
    id: str
    message: str


def warnings_for(problem: Problem) -> list[ProblemWarning]:
    problem = checkable(problem)
    decimals = problem.options.decimals
    run = Varied(problem, []).run()
    right = answers(run)
    written = [*right, *{cell.name: cell for cell in run.cells if cell.kind == "w"}.values()]
    found = []
    if (name := _moved_by_rounding(problem, right, decimals)) is not None:
        enough = (d for d in range(decimals + 1, 13) if not _moved_by_rounding(problem, right, d))
        fix = f"set decimals = {d}" if (d := next(enough, None)) else "ask for fractions"
        found.append(
            ProblemWarning(
                "sensitive",
                "",
                "This problem is too sensitive to be done by hand at "
                f"{counted(decimals, 'decimal')}: "
                f"honest rounding can move {name} far from its true value. Use rounder, smaller "
                f"numbers, or {fix}.",
            )
        )
    if not right:
        found.append(
            ProblemWarning("ambiguous", "", "No weight changes, so doing nothing is right.")
        )
    # A fit does not ask for its cost, so a mistake in that alone cannot be made.
    possible = [
        v
        for v in mistakes_for(problem)
        if "Lp" not in v.cells or "w" not in {c.kind for c in right}
    ]
    hidden = {v.id: v for v in possible[::-1] if right and _hidden(problem, written, v)}
    return found + [
        ProblemWarning(
            "ambiguous",
            variant.id,
            f"To {counted(decimals, 'decimal')}, the mistake {variant.id} gives the right final "
            f"answers, so they cannot reveal it. ({variant.cause})",
        )
        for variant in reversed(hidden.values())
    ]


def _values(problem: Problem, right: list[Cell], variant: Variant) -> list[Cell] | None:
    """The cells that stand for the answers under a variant; None if it does not reach them all."""
    cells = Varied(problem, [variant]).run().cells
    found = {key(cell): cell for cell in cells}
    final = {cell.name: cell for cell in cells if cell.kind == "w"}
    values = [final.get(cell.name, found.get(key(cell))) for cell in right]
    return [v for v in values if v is not None] if all(v is not None for v in values) else None


def _hidden(problem: Problem, right: list[Cell], variant: Variant) -> bool:
    decimals, values = problem.options.decimals, _values(problem, right, variant)
    return values is not None and all(
        round_by_hand(a, decimals) == round_by_hand(b, decimals) for a, b in zip(right, values)
    )


def _moved_by_rounding(problem: Problem, right: list[Cell], decimals: int) -> str | None:
    """The first answer for which `check` could not tell honest rounding from a slip."""
    problem = problem.changed(decimals=decimals)
    entries = []
    for line, cell in enumerate(right):
        value = round_by_hand(cell, decimals)
        inputs = problem.queries[query - 1] if (query := cell.at("query")) else ()
        meaning = Meaning(cell.kind, cell.index, inputs=inputs)
        entries.append(Entry(meaning, Written(value, decimals, 9, show(value)), line, cell.name))
    kinds = {cell.kind for cell in Varied(problem, []).run().cells}
    # How much an inversion suffers depends on the route, and students take any.
    for route in [[], *(routes_for(problem, kinds, {}) if "inverse" in kinds else [])]:
        attempt = Attempt(problem, entries, Reading(), route, [decimals], lambda _: ())
        for one in attempt.judged.values():
            if one.cell.kind != "loss" and one.width > widest(as_float(one.cell.work), decimals):
                return label(one.cell, problem)
    # Rounding can also flip a perceptron's output, or leave nothing to divide by.
    rounded = _values(problem, right, rounding(decimals))
    for k, cell in enumerate(right):
        off = abs(as_fraction(cell) - as_fraction(rounded[k])) if rounded else math.inf
        if off > 2 * widest(as_float(cell), decimals):
            return label(cell, problem)
    return None
