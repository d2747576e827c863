"""Standardising the columns of X, and taking weights to and from their own units."""

from collections.abc import Sequence
from fractions import Fraction

from purelin.reading import spread
from purelin.sheet import Number, Vector
from purelin.sheet.column import Column, Combination
from purelin.sheet.number import as_fraction, sqrt, to_digits
from purelin.sheet.vectors import dot


class Scaling:
    """z = (x − mean) / sd, with the sd over N. Without a bias nothing can absorb the mean, so
    columns are only divided, by their root mean square."""

    def __init__(self, columns: Sequence[Column], bias: bool) -> None:
        N = len(columns[0])
        self.means = [x.total() / N if bias and i else Fraction(0) for i, x in enumerate(columns)]
        sizes = [sqrt((spread(x) if bias else dot(x, x)) / N) for x in columns]
        self.sds = [Fraction(to_digits(size, 17)) or Fraction(1) for size in sizes]

    def apply(self, columns: Sequence[Column]) -> list[Column]:
        ones = Column([1] * len(columns[0]))
        scales = zip(columns, self.means, self.sds)
        return [Combination([x, ones], [1 / sd, -mean / sd]) for x, mean, sd in scales]

    def apply_to_row(self, row: Vector) -> Vector:
        return [(x - mean) / sd for x, mean, sd in zip(row, self.means, self.sds)]

    def to_standard(self, w: Vector) -> Vector:
        scaled: list[Number] = [w_i * sd for w_i, sd in zip(w, self.sds)]
        return [scaled[0] + dot(w, self.means), *scaled[1:]]

    def to_own_units(self, w: Vector) -> Vector:
        own = [as_fraction(w_i) / sd for w_i, sd in zip(w, self.sds)]
        return [own[0] - dot(own, self.means), *own[1:]]
