"""Rows of data as dots. Rows that would hide one another share a dot, so no outlier is lost."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from purelin.render.plots.axis import Axis
from purelin.render.plots.marks import GREY, HEIGHT, INK, WIDTH, Dots, Pen, Point
from purelin.sheet.column import Column

_MOST_DOTS = 2_000  # past this, near neighbours are merged too, and not only equal rows
_FEW_DOTS = 200
_CELL = 5  # pixels


class Rows(NamedTuple):
    xs: Column
    ys: Column
    label: str = "data"
    cases: Sequence[int] = ()  # how many each row stands for, if not one
    pen: Pen = Pen(INK)


class Scatter:
    """The dots of one panel, and what its reader must be told about them.

    All the sets are styled on one scale: a class drawn bolder would look like the larger one.
    """

    def __init__(self, sets: Sequence[Rows], x: Axis, y: Axis) -> None:
        self.notes: list[str] = []
        keys = [list(zip(rows.xs.scaled[0], rows.ys.scaled[0])) for rows in sets]
        if thinned := sum(len(set(some)) for some in keys) > _MOST_DOTS:
            keys = [list(zip(_cells(r.xs, x, WIDTH), _cells(r.ys, y, HEIGHT))) for r in sets]
            self.notes.append("Too many rows to draw each: neighbours are thinned to one mark.")
        merged = list(map(_merged, sets, keys))
        counts = [n for marks in merged for _, n in marks]
        self.crowded = thinned or len(counts) > _FEW_DOTS
        self._most = max(counts)
        if self._most > 1:
            more = "darker" if self.crowded else "larger"
            self.notes.append(f"A {more} mark stands for more cases.")
        self.dots = list(map(self._styled, sets, merged))

    def _styled(self, rows: Rows, marks: list[tuple[Point, int]]) -> Dots:
        points, counts = [point for point, _ in marks], [n for _, n in marks]
        if self.crowded:
            shades = [0.4 + 0.6 * math.log(n) / math.log(max(self._most, 8)) for n in counts]
            pen = Pen(GREY) if rows.pen.colour == INK else rows.pen
            return Dots(points, pen, rows.label, [2.8] * len(points), shades)
        # Area grows with the count, as far as there is room.
        sizes = [max(2.5, 4.2 * math.sqrt(n / max(1, self._most / 4))) for n in counts]
        return Dots(points, rows.pen, rows.label, sizes)

    def rings(self, xs: Column, ys: Column, wrong: Sequence[int]) -> list[Dots]:
        """Rings around the misclassified rows, unless they would bury the picture."""
        places = {(xs.scaled[0][j], ys.scaled[0][j]): j for j in wrong}
        count = f"{len(wrong):,} of {len(xs):,}"
        if not 0 < len(places) <= 30:
            self.notes.append(f"Misclassified: {count}.")
            return []
        points = [(xs[j], ys[j]) for j in places.values()]
        return [Dots(points, Pen(INK, shape="ring"), f"misclassified: {count}")]


def extremes(column: Column) -> list[Fraction]:
    numerators, denominator = column.scaled
    return [Fraction(min(numerators), denominator), Fraction(max(numerators), denominator)]


def picked(column: Column, rows: Sequence[int]) -> Column:
    numerators, denominator = column.scaled
    return Column([numerators[j] for j in rows], denominator)


def _merged(rows: Rows, keys: list[tuple[int, int]]) -> list[tuple[Point, int]]:
    """For each key, its first row and how many cases it has."""
    first: dict[tuple[int, int], int] = {}
    cases = dict.fromkeys(keys, 0)
    for j, key in enumerate(keys):
        first.setdefault(key, j)
        cases[key] += rows.cases[j] if rows.cases else 1
    return [((rows.xs[j], rows.ys[j]), cases[key]) for key, j in first.items()]


def _cells(column: Column, axis: Axis, pixels: int) -> list[int]:
    """The cell along the axis that each value falls in; in integers, for speed."""
    numerators, denominator = column.scaled
    low, unit = (axis.low * denominator).as_integer_ratio()
    cell = (axis.high - axis.low) * denominator * unit * _CELL / pixels
    top, bottom = cell.as_integer_ratio()
    return [(n * unit - low) * bottom // top for n in numerators]
