"""The observed shares that a probability is drawn over."""

from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from purelin.logit import group
from purelin.render.plots.marks import Point
from purelin.render.plots.model import Model
from purelin.sheet.column import Column, FloatColumn

_LEAST_PER_BAND, _MOST_BANDS = 20, 10


class Observed(NamedTuple):
    xs: Column
    ys: Column
    label: str = "data"
    cases: list[int] | None = None  # how many each row stands for
    bands: tuple[Point, ...] = ()


def observed(model: Model, xs: Column) -> Observed:
    """The targets at xs. Outcomes of 0 and 1 become shares where their rows form groups."""
    data, (numerators, denominator) = model.data, xs.scaled
    if not model.gives_probability or not data.trials:
        return Observed(xs, data.y)
    if model.has_classes:
        groups = group(zip(numerators), data.y.floats)
        if 2 * sum(n == 1 for _, _, n in groups) > len(groups):
            return Observed(xs, data.y, bands=_bands(xs, data.y))
        xs = Column(list(dict.fromkeys(numerators)), denominator)  # in the groups' order
        counts = [(k, n) for _, k, n in groups]
    else:
        counts = [(int(k), int(n)) for k, n in zip(data.y, data.trials)]
    shares = FloatColumn([k / n for k, n in counts])
    return Observed(xs, shares, "observed share", [n for _, n in counts])


def _bands(xs: Column, outcomes: Column) -> tuple[Point, ...]:
    """The share of 1s in each band of about as many neighbouring rows, at the band's mean x."""
    numerators, denominator = xs.scaled
    count = min(_MOST_BANDS, len(xs) // _LEAST_PER_BAND)
    if count < 3:
        return ()
    rows = sorted(zip(numerators, outcomes.floats))
    rank = {x: j for j, (x, _) in enumerate(rows)}  # equal xs stay in one band
    points = []
    for _, band in groupby(rows, key=lambda row: rank[row[0]] * count // len(rows)):
        x, y = zip(*band)
        points.append((Fraction(sum(x), len(x) * denominator), sum(y) / len(y)))
    return tuple(points)
