"""Rows of data as dots. Rows that would hide one another share a dot, so no outlier is lost."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from purelin.render.plots.axis import Axis
from purelin.render.plots.marks import HEIGHT, INK, WIDTH, Dots, Pen
from purelin.sheet.column import Column

MOST_DOTS = 2_000  # past this, near neighbours are merged too, and not only equal rows
FEW_DOTS = 150
_CELL = 5  # pixels


class Scatter:
    """Makes the dots of one panel, and collects what its reader must be told about them."""

    def __init__(self, x: Axis, y: Axis) -> None:
        self.x, self.y = x, y
        self._notes: dict[str, None] = {}

    @property
    def notes(self) -> list[str]:
        return list(self._notes)

    def dots(
        self, xs: Column, ys: Column, pen: Pen, label: str, cases: Sequence[int] | None = None
    ) -> Dots:
        """`cases` is how many each row stands for, if not one."""
        keys: list[Any] = list(zip(xs.scaled[0], ys.scaled[0]))
        if thinned := len(set(keys)) > MOST_DOTS:
            keys = list(zip(_cells(xs, self.x, WIDTH), _cells(ys, self.y, HEIGHT)))
            self._notes["Too many to draw each: neighbours are thinned to one mark."] = None
        first: dict[Any, int] = {}
        totals = dict.fromkeys(keys, 0)
        for j, key in enumerate(keys):
            first.setdefault(key, j)
            totals[key] += cases[j] if cases else 1
        points, counts = [(xs[j], ys[j]) for j in first.values()], list(totals.values())
        most, crowded = max(counts, default=1), thinned or len(points) > FEW_DOTS
        if most > 1 and (len(set(counts)) > 1 or not cases):
            more = "darker" if crowded else "larger"
            self._notes[f"A {more} mark stands for more cases."] = None
        if crowded:
            shades = [0.3 + 0.7 * math.log(n) / math.log(max(most, 8)) for n in counts]
            return Dots(points, pen, label, [2.8] * len(points), shades)
        # Area grows with the count, as far as there is room.
        sizes = [max(3.0, 4.5 * math.sqrt(n / max(1, most / 4))) for n in counts]
        return Dots(points, pen, label, sizes)

    def rings(self, xs: Column, ys: Column, wrong: Sequence[int]) -> list[Dots]:
        """Rings around the misclassified rows, unless they would bury the picture."""
        places = {(xs.scaled[0][j], ys.scaled[0][j]): j for j in wrong}
        count = f"{len(wrong):,} of {len(xs):,}"
        if not 0 < len(places) <= 30:
            self._notes[f"Misclassified: {count}."] = None
            return []
        points = [(xs[j], ys[j]) for j in places.values()]
        return [Dots(points, Pen(INK, shape="ring"), f"misclassified: {count}")]


def extremes(column: Column) -> list[Fraction]:
    numerators, denominator = column.scaled
    return [Fraction(min(numerators), denominator), Fraction(max(numerators), denominator)]


def picked(column: Column, rows: Sequence[int]) -> Column:
    numerators, denominator = column.scaled
    return Column([numerators[j] for j in rows], denominator)


def _cells(column: Column, axis: Axis, pixels: int) -> list[int]:
    """The cell along the axis that each value falls in; in integers, for speed."""
    numerators, denominator = column.scaled
    low, unit = (axis.low * denominator).as_integer_ratio()
    cell = (axis.high - axis.low) * denominator * unit * _CELL / pixels
    top, bottom = cell.as_integer_ratio()
    return [(n * unit - low) * bottom // top for n in numerators]
